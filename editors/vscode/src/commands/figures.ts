// The commands that print figures.
import * as vscode from "vscode";

import { runOnSavedFiles, succeeded } from "../program";
import { chooseProject, type Clicked, folderOf } from "../projects";
import type { Server } from "../server";
import type { TextView } from "../text-view";

/** What the lenses measure changes from. */
interface Base {
  name: string;
  commit: string;
}

const LAST_COMMIT = "HEAD";

export async function showEstimate(
  server: Server,
  view: TextView,
  clicked?: Clicked,
): Promise<void> {
  const project = await chooseProject(server, clicked);
  if (project) {
    await view.show("Estimate", succeeded(await runOnSavedFiles(["estimate"], folderOf(project))));
  }
}

export async function showDiff(server: Server, view: TextView, clicked?: Clicked): Promise<void> {
  if (!vscode.workspace.isTrusted) {
    throw new Error("Comparing runs git, so it waits until you trust this workspace.");
  }
  const project = await chooseProject(server, clicked);
  const usual = project && (await server.ask<Base>("reqlens/base", { root: project.root }));
  const name = project && (await askForBase(usual?.name ?? LAST_COMMIT));
  if (project && name !== undefined) {
    // The lenses take the later of `main` and `origin/main`, and these figures must agree with them.
    const base = name === LAST_COMMIT ? [] : ["--", name === usual?.name ? usual.commit : name];
    const args = ["diff", "--project", ".", ...base];
    const output = succeeded(await runOnSavedFiles(args, folderOf(project)));
    const heading = `Changes since ${name === LAST_COMMIT ? "the last commit" : name}`;
    await view.show("Cost of changes", { ...output, stdout: `${heading}\n\n${output.stdout}` });
  }
}

async function askForBase(usual: string): Promise<string | undefined> {
  const answer = await vscode.window.showInputBox({
    title: "Changes since which branch, tag or commit?",
    prompt: `${LAST_COMMIT} gives the changes that are not committed yet.`,
    placeHolder: usual,
    value: usual,
  });
  return answer?.trim() === "" ? usual : answer?.trim();
}
