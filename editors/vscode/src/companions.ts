// The other files that typing in a document has changed. They are saved and reverted with it.
import * as vscode from "vscode";

import { plain, showError } from "./messages";

interface Companion {
  /** Every text that it had before or after an edit of ours. Any other is the user's own work. */
  texts: Set<string>;
  /** Its text before the first edit since the document was saved. */
  before?: string;
}

export class Companions {
  /** By URI, since VS Code closes a document that no tab shows. */
  private readonly others = new Map<string, Companion>();
  /** The document's text on the disk, while there are edits to take back with it. */
  private saved: string | undefined;

  constructor(private readonly document: vscode.TextDocument) {}

  /** Applies an edit to the document and these other files. */
  async apply(edit: vscode.WorkspaceEdit, uris: vscode.Uri[]): Promise<boolean> {
    const { version } = this.document;
    this.saved ??= new TextDecoder().decode(await vscode.workspace.fs.readFile(this.document.uri));
    const others = await Promise.all(uris.map((uri) => vscode.workspace.openTextDocument(uri)));
    const noted = others.map((other) => ({ other, before: other.getText() }));
    if (this.document.version !== version || !(await vscode.workspace.applyEdit(edit))) {
      return false;
    }
    for (const { other, before } of noted) {
      const companion = this.others.get(other.uri.toString()) ?? { texts: new Set<string>() };
      companion.before ??= before;
      companion.texts.add(before).add(other.getText());
      this.others.set(other.uri.toString(), companion);
    }
    return true;
  }

  /** Also those that an undo has changed back since the last save. */
  async save(): Promise<void> {
    this.saved = undefined;
    for (const [uri, companion] of this.others) {
      const isEdited = companion.before !== undefined;
      delete companion.before;
      const other = await open(uri);
      if (isEdited || companion.texts.has(other.getText())) {
        await other.save();
      }
    }
  }

  /** Takes our edits back if the document has its saved text again, as after "Revert File". */
  followRevert(): void {
    if (!this.document.isDirty && this.document.getText() === this.saved) {
      this.revert().catch(showError);
    }
  }

  private async revert(): Promise<void> {
    this.saved = undefined;
    for (const [uri, companion] of this.others) {
      const { before, texts } = companion;
      delete companion.before;
      const other = await open(uri);
      if (before === undefined || before === other.getText()) {
        continue;
      }
      if (!texts.has(other.getText()) || !(await replace(other, before))) {
        const name = vscode.workspace.asRelativePath(other.uri);
        const advice = `${name} may still name steps by the numbers that you discarded. Check them there.`;
        void vscode.window.showWarningMessage(plain(advice));
      }
    }
  }
}

function open(uri: string): Thenable<vscode.TextDocument> {
  return vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
}

async function replace(document: vscode.TextDocument, text: string): Promise<boolean> {
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), text);
  return (await vscode.workspace.applyEdit(edit)) && document.save();
}
