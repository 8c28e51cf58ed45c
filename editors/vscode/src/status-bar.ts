import * as vscode from "vscode";

import { currentProject } from "./projects";
import type { Project, Server } from "./server";
import { rootOfSource } from "./sources";

/** A total below a README would say that its use cases are counted. */
function isOnOtherMarkdown(): boolean {
  const document = vscode.window.activeTextEditor?.document;
  return document?.languageId === "markdown" && rootOfSource(document) === undefined;
}

/** Shows the current project's total, or that the server is not running. */
export function createStatusBar(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("reqlens.total", vscode.StatusBarAlignment.Left);
  item.name = "reqlens total";
  let projects: Project[] = [];

  function show(text: string, tooltip: string, command: string): void {
    item.text = text;
    item.tooltip = tooltip;
    item.command = command;
    item.show();
  }

  function draw(): void {
    const project = currentProject(projects);
    if (server.failure !== undefined) {
      show("$(error) reqlens", `${server.failure} Click to try again.`, "reqlens.restart");
    } else if (project && !isOnOtherMarkdown()) {
      show(`$(clock) ${project.summary}`, `${project.name}\n${project.detail}`, "reqlens.estimate");
    } else {
      item.hide();
    }
  }

  return vscode.Disposable.from(
    item,
    vscode.window.onDidChangeActiveTextEditor(draw),
    server.onDidChange(async () => {
      projects = await server.projects("totals").catch(() => []);
      draw();
    }),
  );
}
