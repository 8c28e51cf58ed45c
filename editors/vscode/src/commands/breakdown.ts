// What a click on a lens shows. It is a panel: a hover has room for a third of it, and is gone at
// the next key.
import * as vscode from "vscode";

import { showError } from "../messages";
import type { Server } from "../server";

const HEAD = `<!DOCTYPE html>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
  table { border-collapse: collapse }
  th, td { padding: 3px 8px; text-align: left; vertical-align: top }
  tr { border-bottom: 1px solid var(--vscode-panel-border) }
  li { margin: 4px 0 }
</style>`;

interface Subject {
  document: vscode.TextDocument;
  /** The block's first line, and its text. */
  line: number;
  header: string;
  /** `project` for the total's lens. */
  of: string | undefined;
}

export class Breakdown {
  private panel: vscode.WebviewPanel | undefined;
  private subject: Subject | undefined;
  private updates = 0;

  constructor(
    { subscriptions }: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    subscriptions.push(
      server.onDidChange(() => this.update().catch(showError)),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (document === this.subject?.document && this.subject.of === undefined) {
          this.subject = followed(this.subject, contentChanges);
        }
      }),
    );
  }

  async show(uri: string, line: number, of?: string): Promise<void> {
    const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
    this.subject = { document, line, header: document.lineAt(line).text, of };
    if (!this.panel) {
      const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
      this.panel = vscode.window.createWebviewPanel("reqlens.breakdown", "Breakdown", place);
      this.panel.onDidDispose(() => (this.panel = undefined));
    }
    this.panel.reveal(undefined, true);
    await this.update();
  }

  private async update(): Promise<void> {
    const update = ++this.updates;
    const html = this.panel && (await this.render());
    if (this.panel && html !== undefined && update === this.updates) {
      this.panel.webview.html = HEAD + html;
    }
  }

  private async render(): Promise<string> {
    const { document, line, of } = this.subject ?? {};
    const params = { textDocument: { uri: document?.uri.toString() }, line, of };
    const found =
      document && (await this.server.ask<{ value: string }>("reqlens/breakdown", params));
    const markdown = found?.value ?? "Click an estimate to see how it arises.";
    return vscode.commands.executeCommand<string>("markdown.api.render", markdown);
  }
}

/** Where the block's first line is after a change. Nothing, once the block is deleted. */
function followed(
  subject: Subject,
  changes: readonly vscode.TextDocumentContentChangeEvent[],
): Subject | undefined {
  const start = new vscode.Position(subject.line, 0);
  let line = subject.line;
  let isReplaced = false;
  for (const { range, text } of changes) {
    if (range.end.isBeforeOrEqual(start)) {
      line += text.split("\n").length - 1 - (range.end.line - range.start.line);
    } else {
      isReplaced ||= range.contains(start) && !range.isSingleLine;
    }
  }
  if (isReplaced) {
    // A checkout or a move writes the same header somewhere else.
    line = subject.document.getText().split(/\r?\n/).indexOf(subject.header);
  }
  return line < 0 ? undefined : { ...subject, line, header: subject.document.lineAt(line).text };
}
