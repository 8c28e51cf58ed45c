// Which of the server's projects the user means.
import * as path from "node:path";

import * as vscode from "vscode";

import { plain } from "./messages";
import type { Project, Server } from "./server";
import { rootOfSource } from "./sources";

export function folderOf(project: Project): string {
  return vscode.Uri.parse(project.root).fsPath;
}

/** What a button in the side bar hands to its command. */
export interface Clicked {
  root?: string;
}

/** The innermost project that a file is part of, or would be. */
export function projectAround(file: string, projects: Project[]): Project | undefined {
  const holds = (project: Project): boolean =>
    project.takesFolders
      ? file.startsWith(path.join(folderOf(project), path.sep))
      : path.dirname(file) === folderOf(project);
  return projects.filter(holds).sort((a, b) => b.root.length - a.root.length)[0];
}

/** The project of the file being edited, or else the only project. */
export function currentProject(projects: Project[]): Project | undefined {
  const document = vscode.window.activeTextEditor?.document;
  const root = document && rootOfSource(document);
  const naming = projects.find((project) => project.root === root);
  return (
    naming ??
    projectAround(document?.uri.fsPath ?? "", projects) ??
    (projects.length === 1 ? projects[0] : undefined)
  );
}

/** A project as an entry of a list to pick from. */
export function asChoice(project: Project): vscode.QuickPickItem & { project: Project } {
  const description = plain(vscode.workspace.asRelativePath(folderOf(project)));
  return { label: plain(project.name), description, project };
}

/** Asks where it is not clear. Gives nothing when the user declines. */
export async function chooseProject(
  server: Server,
  clicked?: Clicked,
): Promise<Project | undefined> {
  const projects = await server.projects("totals");
  if (projects.length === 0) {
    throw new Error(server.failure ?? "Open a saved .req file first, or run reqlens: New Project.");
  }
  return (
    projects.find((project) => project.root === clicked?.root) ??
    currentProject(projects) ??
    (await vscode.window.showQuickPick(projects.map(asChoice), { title: "Which project?" }))
      ?.project
  );
}
