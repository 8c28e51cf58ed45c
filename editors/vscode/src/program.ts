// Finds and runs the `reqlens` program. No shell is involved, so file names stay plain text.
import { execFile } from "node:child_process";
import * as os from "node:os";
import * as path from "node:path";

import * as vscode from "vscode";

import { rootOfSource } from "./sources";

export interface Output {
  stdout: string;
  stderr: string;
  /** Exit status 2: the command could not do all of its job, and `stderr` says why. */
  failed: boolean;
}

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

export function programPath(): string {
  const chosen = vscode.workspace.getConfiguration("reqlens").get("serverPath", "").trim();
  if (chosen === "") {
    const name = process.platform === "win32" ? "reqlens.exe" : "reqlens";
    return path.join(__dirname, "..", "bin", name);
  }
  const expanded = chosen.replace(/^~(?=[\\/])/, () => os.homedir());
  // A relative path would be looked for in the project, which may be a stranger's.
  if (!path.isAbsolute(expanded)) {
    throw new Error(`The setting reqlens.serverPath must be a full path, and is "${chosen}".`);
  }
  return expanded;
}

/** Rejects when the program cannot be run, or ends in a way that reqlens never does. */
export function run(args: string[], cwd?: string): Promise<Output> {
  const env = { ...process.env, NO_COLOR: "1" };
  return new Promise((resolve, reject) => {
    const program = programPath();
    const options = { cwd, env, maxBuffer: MAX_OUTPUT_BYTES };
    execFile(program, args, options, (error, stdout, stderr) => {
      if (error === null || error.code === 1 || error.code === 2) {
        resolve({ stdout, stderr, failed: error?.code === 2 });
      } else if (error.code === "ENOENT") {
        reject(new Error(`There is no program at ${program} that this computer can run.`));
      } else if (error.code === "EACCES") {
        reject(new Error(`${program} is not a program that you may run.`));
      } else {
        reject(new Error(error.message));
      }
    });
  });
}

export async function save(uris: string[]): Promise<void> {
  for (const uri of uris) {
    await (await vscode.workspace.openTextDocument(vscode.Uri.parse(uri))).save();
  }
}

function isCounted(document: vscode.TextDocument): boolean {
  return document.languageId === "req" || rootOfSource(document) !== undefined;
}

/** Runs a command on the files as the user sees them. */
export async function runOnSavedFiles(args: string[], cwd: string): Promise<Output> {
  const unsaved = vscode.workspace.textDocuments.filter(
    (document) => document.isDirty && !document.isUntitled && isCounted(document),
  );
  for (const document of unsaved) {
    if (!(await document.save()) && document.isDirty) {
      throw new Error(`Save ${document.fileName} first: the figures would leave out its changes.`);
    }
  }
  return run(args, cwd);
}

/** The output of a command that has to succeed. */
export function succeeded(output: Output): Output {
  if (output.failed) {
    throw new Error(output.stderr.trim().replace(/^error: /, ""));
  }
  return output;
}
