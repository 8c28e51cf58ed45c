import * as fs from "node:fs/promises";
import * as os from "node:os";
import * as path from "node:path";

import * as vscode from "vscode";

import { describe, plain } from "../messages";
import { run, runOnSavedFiles, succeeded } from "../program";
import { chooseProject, type Clicked, folderOf } from "../projects";
import type { Project, Server } from "../server";

const previews = new Map<string, vscode.WebviewPanel>();

export async function previewReport(server: Server, clicked?: Clicked): Promise<void> {
  const project = await chooseProject(server, clicked);
  if (project) {
    const folder = folderOf(project);
    const html = await render(folder, runOnSavedFiles);
    const panel = previews.get(folder) ?? createPreview(server, project);
    panel.webview.html = html;
    panel.reveal(undefined, true);
  }
}

export async function saveReport(server: Server, clicked?: Clicked): Promise<void> {
  const project = await chooseProject(server, clicked);
  const file =
    project &&
    (await vscode.window.showSaveDialog({
      title: "Save the report as .html or .xlsx",
      defaultUri: vscode.Uri.file(path.join(folderOf(project), "estimate.html")),
      filters: { "Web page": ["html"], Workbook: ["xlsx"] },
    }));
  if (project && file) {
    const output = await runOnSavedFiles(["report", "--out", file.fsPath], folderOf(project));
    const message = succeeded(output).stderr.trim() || `Wrote ${file.fsPath}`;
    void vscode.window.showInformationMessage(plain(message));
  }
}

function createPreview(server: Server, project: Project): vscode.WebviewPanel {
  const folder = folderOf(project);
  const panel = vscode.window.createWebviewPanel(
    "reqlens.report",
    plain(`Report: ${project.name}`),
    { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
    { enableScripts: false, enableFindWidget: true, localResourceRoots: [] },
  );
  // One at a time, so that a slow, older report never replaces a newer one.
  let lastUpdate = Promise.resolve();
  let shown: number | undefined = project.diskVersion;
  const update = async (): Promise<void> => {
    const now = (await server.projects("totals")).find(({ root }) => root === project.root);
    if (now?.diskVersion === shown) {
      return;
    }
    shown = now?.diskVersion;
    const html = await render(folder, run).catch(explain);
    if (previews.get(folder) === panel) {
      panel.webview.html = html;
    }
  };
  // The server sees saves, checkouts, merges and what other programs do to the history.
  const following = server.onDidChange(() => {
    lastUpdate = lastUpdate.then(update).catch(() => undefined);
  });
  panel.onDidDispose(() => {
    following.dispose();
    previews.delete(folder);
  });
  previews.set(folder, panel);
  return panel;
}

/** In the place of a report that is out of date, as during a merge conflict. */
function explain(error: unknown): string {
  const why = describe(error).replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return `<!DOCTYPE html><p>There is no report at the moment: ${why}</p>`;
}

async function render(folder: string, runner: typeof runOnSavedFiles): Promise<string> {
  const scratch = await fs.mkdtemp(path.join(os.tmpdir(), "reqlens-"));
  try {
    const file = path.join(scratch, "report.html");
    succeeded(await runner(["report", "--out", file], folder));
    return await fs.readFile(file, "utf8");
  } finally {
    await fs.rm(scratch, { recursive: true, force: true });
  }
}
