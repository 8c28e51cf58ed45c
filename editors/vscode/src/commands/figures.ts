// The commands that print figures.
import * as vscode from "vscode";

import { runOnSavedFiles, succeeded } from "../program";
import { chooseProject, folderOf } from "../projects";
import type { Server } from "../server";
import type { TextView } from "../text-view";

export async function showEstimate(server: Server, view: TextView): Promise<void> {
  const project = await chooseProject(server);
  if (project) {
    await view.show("Estimate", succeeded(await runOnSavedFiles(["estimate"], folderOf(project))));
  }
}

export async function showDiff(server: Server, view: TextView): Promise<void> {
  if (!vscode.workspace.isTrusted) {
    throw new Error("Comparing runs git, so it waits until you trust this workspace.");
  }
  const project = await chooseProject(server);
  const base = project && (await askForBase());
  if (project && base !== undefined) {
    const args = ["diff", "--project", ".", ...(base === "" ? [] : ["--", base])];
    await view.show("Cost of changes", succeeded(await runOnSavedFiles(args, folderOf(project))));
  }
}

async function askForBase(): Promise<string | undefined> {
  const since = vscode.workspace.getConfiguration("reqlens").get<string>("since", "");
  const base = await vscode.window.showInputBox({
    title: "Changes since which branch, tag or commit?",
    prompt: "Leave it empty for the changes that are not committed yet.",
    placeHolder: "main",
    value: since === "off" ? "" : since,
  });
  return base?.trim();
}
