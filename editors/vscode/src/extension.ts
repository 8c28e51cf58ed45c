// The extension starts the server and shows what it says. All analysis is in the program.
import * as vscode from "vscode";

import { Breakdown } from "./commands/breakdown";
import { importDocuments, newProject } from "./commands/create";
import { showDiff, showEstimate } from "./commands/figures";
import { previewReport, saveReport } from "./commands/report";
import { showError } from "./messages";
import { save } from "./program";
import type { Clicked } from "./projects";
import { Server } from "./server";
import { createStatusBar } from "./status-bar";
import { TextView } from "./text-view";
import { createTree } from "./tree";

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const server = new Server(context);
  const view = new TextView(context);
  const breakdown = new Breakdown(context, server);
  const commands: Record<string, (...args: never[]) => Promise<void>> = {
    showBreakdown: (uri: string, line: number, of?: string) => breakdown.show(uri, line, of),
    save: (...uris: string[]) => save(uris),
    newProject: () => newProject(server),
    import: () => importDocuments(server, view),
    importHere: (clicked: Clicked) => importDocuments(server, view, clicked),
    estimate: (clicked?: Clicked) => showEstimate(server, view, clicked),
    diff: (clicked?: Clicked) => showDiff(server, view, clicked),
    previewReport: (clicked?: Clicked) => previewReport(server, clicked),
    saveReport: (clicked?: Clicked) => saveReport(server, clicked),
    restart: () => server.restart(),
  };
  for (const [name, command] of Object.entries(commands)) {
    const guarded = (...args: never[]) => command(...args).catch(showError);
    context.subscriptions.push(vscode.commands.registerCommand(`reqlens.${name}`, guarded));
  }
  context.subscriptions.push(createStatusBar(server), createTree(server));
  running = server;
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
