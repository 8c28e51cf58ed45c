// Which of the server's projects the user means.
import * as path from "node:path";

import * as vscode from "vscode";

import { plain } from "./messages";
import type { Project, Server } from "./server";

export function folderOf(project: Project): string {
  return vscode.Uri.parse(project.root).fsPath;
}

/** The innermost project around the file being edited, or else the only project. */
export function currentProject(projects: Project[]): Project | undefined {
  const file = vscode.window.activeTextEditor?.document.uri.fsPath ?? "";
  const around = projects.filter((project) =>
    file.startsWith(path.join(folderOf(project), path.sep)),
  );
  around.sort((a, b) => b.root.length - a.root.length);
  return around[0] ?? (projects.length === 1 ? projects[0] : undefined);
}

/** Asks where it is not clear. Gives nothing when the user declines. */
export async function chooseProject(server: Server): Promise<Project | undefined> {
  const projects = await server.projects("totals");
  if (projects.length === 0) {
    throw new Error(server.failure ?? "Open a saved .req file first, or run reqlens: New Project.");
  }
  const choices = projects.map((project) => ({
    label: plain(project.name),
    description: plain(vscode.workspace.asRelativePath(folderOf(project))),
    project,
  }));
  return (
    currentProject(projects) ??
    (await vscode.window.showQuickPick(choices, { title: "Which project?" }))?.project
  );
}
