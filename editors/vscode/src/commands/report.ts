import * as fs from "node:fs/promises";
import * as os from "node:os";
import * as path from "node:path";

import * as vscode from "vscode";

import { plain, showError } from "../messages";
import { run, runOnSavedFiles, succeeded } from "../program";
import { chooseProject, folderOf } from "../projects";
import type { Server } from "../server";

const previews = new Map<string, vscode.WebviewPanel>();

export async function previewReport(server: Server): Promise<void> {
  const project = await chooseProject(server);
  if (project) {
    const folder = folderOf(project);
    const html = await render(folder, runOnSavedFiles);
    const panel = previews.get(folder) ?? createPreview(folder, project.name);
    panel.webview.html = html;
    panel.reveal(undefined, true);
  }
}

export async function saveReport(server: Server): Promise<void> {
  const project = await chooseProject(server);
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

function createPreview(folder: string, name: string): vscode.WebviewPanel {
  const panel = vscode.window.createWebviewPanel(
    "reqlens.report",
    plain(`Report: ${name}`),
    { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
    { enableScripts: false, enableFindWidget: true, localResourceRoots: [] },
  );
  // One at a time, so that a slow, older report never replaces a newer one.
  let lastUpdate = Promise.resolve();
  const update = async (): Promise<void> => {
    const html = await render(folder, run);
    if (previews.get(folder) === panel) {
      panel.webview.html = html;
    }
  };
  const following = vscode.workspace.onDidSaveTextDocument((document) => {
    if (document.uri.fsPath.startsWith(folder)) {
      lastUpdate = lastUpdate.then(update).catch(showError);
    }
  });
  panel.onDidDispose(() => {
    following.dispose();
    previews.delete(folder);
  });
  previews.set(folder, panel);
  return panel;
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
