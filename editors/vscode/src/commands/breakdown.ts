// What a click on a lens shows. It is the hover of the block's first line, but in a panel: a hover
// has room for a third of it, and is gone at the next key.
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
  line: number;
  header: string;
}

export class Breakdown {
  private panel: vscode.WebviewPanel | undefined;
  private subject: Subject | undefined;
  private updates = 0;

  constructor({ subscriptions }: vscode.ExtensionContext, server: Server) {
    subscriptions.push(server.onDidChange(() => this.update().catch(showError)));
  }

  async show(uri: string, line: number): Promise<void> {
    const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
    this.subject = { document, line, header: document.lineAt(line).text };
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
    const html = this.panel && this.subject && (await render(this.subject));
    if (this.panel && html !== undefined && update === this.updates) {
      this.panel.webview.html = HEAD + html;
    }
  }
}

/** Where the block's first line is now, since lines above it come and go. */
function findHeader({ document, line, header }: Subject): number {
  const lines = document.isClosed ? [] : document.getText().split(/\r?\n/);
  return lines[line] === header ? line : lines.indexOf(header);
}

async function render(subject: Subject): Promise<string> {
  const line = findHeader(subject);
  if (line < 0) {
    return "<p>Click an estimate to see how it arises.</p>";
  }
  const hovers = await vscode.commands.executeCommand<vscode.Hover[]>(
    "vscode.executeHoverProvider",
    subject.document.uri,
    new vscode.Position(line, subject.header.search(/\S|$/)),
  );
  const parts = hovers.flatMap((hover) => hover.contents as vscode.MarkdownString[]);
  const markdown = parts.map((part) => part.value).join("\n\n");
  return vscode.commands.executeCommand<string>("markdown.api.render", markdown);
}
