// The commands that write a new project.
import * as fs from "node:fs/promises";
import * as os from "node:os";
import * as path from "node:path";

import * as vscode from "vscode";

import { run, succeeded } from "../program";
import type { TextView } from "../text-view";

const DOCUMENTS = ["docx", "md", "markdown", "html", "htm", "txt"];

export async function newProject(): Promise<void> {
  const folder = await askForFolder("New project");
  if (folder !== undefined) {
    succeeded(await run(["init", "--", folder]));
    await open(folder);
  }
}

export async function importDocuments(view: TextView): Promise<void> {
  const documents = await vscode.window.showOpenDialog({
    title: "Documents with use cases",
    defaultUri: vscode.Uri.file(workFolder()),
    openLabel: "Import",
    canSelectMany: true,
    filters: { Documents: DOCUMENTS, "All files": ["*"] },
  });
  const folder = documents && (await askForFolder("Import"));
  if (documents && folder !== undefined) {
    const files = documents.map((document) => document.fsPath);
    const output = await run(["import", "--out", folder, "--", ...files], workFolder());
    // One bad document does not stop the others, so the summary matters most after a failure.
    await open(folder);
    await view.show("Import summary", output);
  }
}

function workFolder(): string {
  return vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? os.homedir();
}

async function askForFolder(title: string): Promise<string | undefined> {
  const isEmpty = (await fs.readdir(workFolder())).every((name) => name.startsWith("."));
  const name = isEmpty ? "" : "requirements";
  const value = path.join(workFolder(), name);
  const answer = await vscode.window.showInputBox({
    title: `${title}: which folder?`,
    prompt: "It is made if it is missing. Nothing is overwritten.",
    value,
    valueSelection: [value.length - name.length, value.length],
    ignoreFocusOut: true,
  });
  return answer === undefined ? undefined : path.resolve(workFolder(), answer.trim());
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
