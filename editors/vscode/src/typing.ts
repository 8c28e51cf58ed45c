// Asks the server for its help after a key, and applies it.
//
// VS Code throws away a provider's edits if another key is pressed before they arrive. So we note
// all that is typed from a key that calls for help, and ask about the whole of it until an answer
// still fits the text. The server's answer is the same as if it had come after each key.
import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient/node";

import { Companions } from "./companions";
import { showError } from "./messages";
import { moved, type Run, Waiting } from "./runs";

type Ask = (params: object) => Promise<Help | undefined>;

interface Edit {
  range: Record<"start" | "end", { line: number; character: number }>;
  newText: string;
}

export interface Help {
  version: number;
  edits: Edit[];
  /** By each other file's URI. */
  elsewhere: Record<string, Edit[]> | null;
}

/** How often to ask again about text that has not changed, before giving up. */
const ATTEMPTS = 20;
/** What "Insert Line Above" and the like write. No provider hears of them. */
const OPENED_LINE = /^\r?\n[ \t]+$/;

export class Typing {
  private readonly waiting = new Map<vscode.TextDocument, Waiting>();
  private readonly companions = new WeakMap<vscode.TextDocument, Companions>();
  /** The documents whose last change was an undo or a redo. */
  private readonly undone = new WeakSet<vscode.TextDocument>();

  constructor(
    { subscriptions }: vscode.ExtensionContext,
    private readonly ask: Ask,
  ) {
    subscriptions.push(
      vscode.workspace.onDidChangeTextDocument((event) => {
        this.notice(event);
        // An undo reaches the other files by itself.
        if (event.reason !== undefined) {
          this.undone.add(event.document);
        } else if (event.contentChanges.length > 0) {
          this.undone.delete(event.document);
        } else if (!this.undone.has(event.document)) {
          this.companions.get(event.document)?.followRevert();
        }
      }),
      vscode.workspace.onDidSaveTextDocument((document) =>
        this.companions.get(document)?.save().catch(showError),
      ),
    );
  }

  readonly middleware: Middleware = {
    provideOnTypeFormattingEdits: (document, position, key) => {
      const end = document.offsetAt(position);
      const above = document.lineAt(Math.max(0, position.line - 1)).range.end;
      this.start(document, {
        start: key === "\n" ? document.offsetAt(above) : end - key.length,
        end,
      });
      return [];
    },
    // Formatting would take a step that still lacks its number for part of the one above.
    provideDocumentFormattingEdits: async (document, options, token, next) => {
      await this.waiting.get(document)?.done;
      return next(document, options, token);
    },
  };

  private notice({
    document,
    contentChanges: parts,
    reason,
  }: vscode.TextDocumentChangeEvent): void {
    const isUndo = reason !== undefined;
    this.waiting.get(document)?.news.push({ version: document.version, parts, isUndo });
    const [opened, ...more] = parts.filter((part) => part.text !== "");
    if (
      opened &&
      more.length === 0 &&
      !isUndo &&
      OPENED_LINE.test(opened.text) &&
      wantsHelp(document)
    ) {
      const start = moved(
        opened.rangeOffset,
        parts.filter((part) => part !== opened),
      );
      this.start(document, { start, end: start + opened.text.length });
    }
  }

  private start(document: vscode.TextDocument, run: Run): void {
    const waiting = this.waiting.get(document) ?? new Waiting();
    waiting.news.push(run);
    if (!this.waiting.has(document)) {
      this.waiting.set(document, waiting);
      waiting.done = this.work(document, waiting).catch(showError);
    }
  }

  private async work(document: vscode.TextDocument, waiting: Waiting): Promise<void> {
    try {
      let attempts = 0;
      for (let run = waiting.next(); run && attempts < ATTEMPTS; run = waiting.next()) {
        const version = document.version;
        const [from, position] = [document.positionAt(run.start), document.positionAt(run.end)];
        const help = await this.ask({
          textDocument: { uri: document.uri.toString() },
          from,
          position,
        });
        if (!help || (help.version === version && help.edits.length === 0)) {
          waiting.finish();
        } else if (
          help.version === version &&
          document.version === version &&
          (await this.apply(document, help))
        ) {
          waiting.finish(version + 1);
        } else {
          attempts = document.version === version ? attempts + 1 : 0;
        }
      }
    } finally {
      this.waiting.delete(document);
    }
  }

  /** VS Code refuses the edits when they cross a key on their way to the window. */
  private async apply(document: vscode.TextDocument, { edits, elsewhere }: Help): Promise<boolean> {
    const editor = vscode.window.activeTextEditor;
    if (editor?.document === document && !elsewhere) {
      return editor.edit((builder) => {
        // A replacement would leave its text selected, and the next key would wipe it out.
        for (const { range, newText } of edits.map(asTextEdit)) {
          builder.delete(range);
          builder.insert(range.end, newText);
        }
      });
    }
    // As one edit, so that one undo takes it back in every file.
    const all = new vscode.WorkspaceEdit();
    all.set(document.uri, edits.map(asTextEdit));
    const others = [];
    for (const [uri, edits] of Object.entries(elsewhere ?? {})) {
      all.set(vscode.Uri.parse(uri), edits.map(asTextEdit));
      others.push(vscode.Uri.parse(uri));
    }
    if (others.length === 0) {
      return vscode.workspace.applyEdit(all);
    }
    const companions = this.companions.get(document) ?? new Companions(document);
    this.companions.set(document, companions);
    return companions.apply(all, others);
  }
}

function wantsHelp(document: vscode.TextDocument): boolean {
  const isActive =
    document.languageId === "req" && document === vscode.window.activeTextEditor?.document;
  return (
    isActive && vscode.workspace.getConfiguration("editor", document).get("formatOnType") === true
  );
}

function asTextEdit({ range: { start, end }, newText }: Edit): vscode.TextEdit {
  return new vscode.TextEdit(
    new vscode.Range(start.line, start.character, end.line, end.character),
    newText,
  );
}
