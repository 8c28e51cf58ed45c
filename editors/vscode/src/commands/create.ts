// The commands that write a new project.
import * as fs from "node:fs/promises";
import * as os from "node:os";
import * as path from "node:path";

import * as vscode from "vscode";

import { plain } from "../messages";
import { run, succeeded } from "../program";
import { asChoice, type Clicked, currentProject, folderOf, projectAround } from "../projects";
import type { Project, Server } from "../server";
import type { TextView } from "../text-view";

const DOCUMENTS = ["docx", "md", "markdown", "html", "htm", "txt"];

export async function newProject(server: Server): Promise<void> {
  const projects = await server.projects("totals");
  const start = await chooseWorkFolder();
  const folder = start && (await askForFolder("New project", start, projects));
  if (folder !== undefined) {
    succeeded(await run(["init", "--", folder]));
    await open(folder);
  }
}

export async function importDocuments(
  server: Server,
  view: TextView,
  clicked?: Clicked,
): Promise<void> {
  const projects = await server.projects("totals");
  const target = projects.find((project) => project.root === clicked?.root);
  const documents = await vscode.window.showOpenDialog({
    title: "Documents with use cases",
    defaultUri: vscode.Uri.file(target ? folderOf(target) : workFolder()),
    openLabel: "Import",
    canSelectMany: true,
    filters: { Documents: DOCUMENTS, "All files": ["*"] },
  });
  const first = documents?.[0];
  const folder = first && (target ? folderOf(target) : await askWhereTo(first, projects));
  if (documents && folder !== undefined) {
    const files = documents.map((document) => document.fsPath);
    const output = await run(["import", "--out", folder, "--", ...files], workFolder(first));
    // One bad document does not stop the others, so the summary matters most after a failure.
    await open(folder);
    await view.show("Import summary", output);
  }
}

/** The window's folder that holds this file, or else the file being edited. */
function workFolder(file?: vscode.Uri): string {
  const files = [file, vscode.window.activeTextEditor?.document.uri];
  const around = files.map((uri) => uri && vscode.workspace.getWorkspaceFolder(uri)).find(Boolean);
  return (around ?? vscode.workspace.workspaceFolders?.[0])?.uri.fsPath ?? os.homedir();
}

async function chooseWorkFolder(): Promise<string | undefined> {
  if ((vscode.workspace.workspaceFolders?.length ?? 0) < 2) {
    return workFolder();
  }
  return (await vscode.window.showWorkspaceFolderPick())?.uri.fsPath;
}

/** A project that is there, with the likeliest first, or a new one. */
async function askWhereTo(document: vscode.Uri, projects: Project[]): Promise<string | undefined> {
  const likeliest = projectAround(document.fsPath, projects) ?? currentProject(projects);
  const sorted = projects.toSorted((a, b) => Number(b === likeliest) - Number(a === likeliest));
  const another = { label: "A new project...", project: undefined };
  const choices = [...sorted.map(asChoice), another];
  const title = "Import into which project?";
  const choice =
    sorted.length === 0 ? another : await vscode.window.showQuickPick(choices, { title });
  if (choice?.project) {
    return folderOf(choice.project);
  }
  return choice && askForFolder("Import", workFolder(document), projects);
}

/** Beside a project rather than inside it, where it would take files out of that one's total. */
async function suggestFolder(start: string, projects: Project[]): Promise<string> {
  if ((await fs.readdir(start)).every((name) => name.startsWith("."))) {
    return start;
  }
  const outer = outerProject(path.join(start, "requirements"), projects);
  const parent = outer ? path.dirname(folderOf(outer)) : start;
  const taken = await fs.readdir(parent).catch((): string[] => []);
  let name = "requirements";
  for (let number = 2; taken.includes(name); number++) {
    name = `requirements-${String(number)}`;
  }
  return path.join(parent, name);
}

function outerProject(folder: string, projects: Project[]): Project | undefined {
  const isProject = projects.some((it) => it.takesFolders && folderOf(it) === folder);
  const declared = projects.filter((project) => project.takesFolders);
  return isProject ? undefined : projectAround(folder, declared);
}

async function askForFolder(
  title: string,
  start: string,
  projects: Project[],
): Promise<string | undefined> {
  const value = await suggestFolder(start, projects);
  const resolve = (answer: string): string => path.resolve(start, answer.trim());
  const answer = await vscode.window.showInputBox({
    title: `${title}: which folder?`,
    prompt: "It is made if it is missing. Nothing is overwritten.",
    value,
    valueSelection: [
      value === start ? value.length : value.lastIndexOf(path.sep) + 1,
      value.length,
    ],
    ignoreFocusOut: true,
  });
  const folder = answer === undefined ? undefined : resolve(answer);
  const outer = folder && outerProject(folder, projects);
  return !outer || (await confirmNesting(outer)) ? folder : undefined;
}

async function confirmNesting(outer: Project): Promise<boolean> {
  const message = plain(`This folder is inside the project ${outer.name}.`);
  const detail = "A project there has its own glossary and total, and adds nothing to that one's.";
  const options = { modal: true, detail };
  return Boolean(
    await vscode.window.showWarningMessage(message, options, "Start a Second Project"),
  );
}

/** Shows the project's first use cases, and offers its folder if the Explorer lacks it. */
async function open(folder: string): Promise<void> {
  const names = await fs.readdir(folder).catch((): string[] => []);
  const files = names.filter((name) => name.endsWith(".req")).sort();
  const first = files.find((name) => !["project.req", "glossary.req"].includes(name)) ?? files[0];
  if (first !== undefined) {
    const file = vscode.Uri.file(path.join(folder, first));
    await vscode.window.showTextDocument(file, { preview: false });
    void offerFolder(vscode.Uri.file(folder));
  }
}

async function offerFolder(folder: vscode.Uri): Promise<void> {
  if (vscode.workspace.getWorkspaceFolder(folder)) {
    return;
  }
  const message = "Open the project's folder to see all of its files.";
  if (await vscode.window.showInformationMessage(message, "Open Folder")) {
    await vscode.commands.executeCommand("vscode.openFolder", folder);
  }
}
