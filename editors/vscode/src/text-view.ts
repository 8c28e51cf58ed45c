import * as vscode from "vscode";

import type { Output } from "./program";

const SCHEME = "reqlens";

/** Shows what a command printed in a read-only tab, as plain text. */
export class TextView {
  private readonly texts = new Map<string, string>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();

  constructor({ subscriptions }: vscode.ExtensionContext) {
    subscriptions.push(
      this.changed,
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
        onDidChange: this.changed.event,
        provideTextDocumentContent: (uri) => this.texts.get(uri.path),
      }),
    );
  }

  async show(title: string, output: Output): Promise<void> {
    const uri = vscode.Uri.from({ scheme: SCHEME, path: title });
    this.texts.set(uri.path, [output.stdout, output.stderr].filter(Boolean).join("\n"));
    this.changed.fire(uri);
    const document = await vscode.workspace.openTextDocument(uri);
    await vscode.languages.setTextDocumentLanguage(document, "reqlens-output");
    await vscode.window.showTextDocument(uri, { preview: false });
  }
}
