// Hands the server those open documents that a project names under `Sources`, and no others. They
// get only the features that add to their own language's: never a formatter or an outline.
import * as vscode from "vscode";
import type { DynamicFeature, LanguageClient } from "vscode-languageclient/node";

const TEXT_FORMATS = /\.(md|markdown|mdx|txt|text|html?|xhtml)$/i;
/** `git` is the older side of a diff. */
const SCHEMES = ["file", "git"];

function featuresOf(client: LanguageClient): DynamicFeature<object>[] {
  return [
    client.getFeature("textDocument/didOpen"),
    client.getFeature("textDocument/didChange"),
    client.getFeature("textDocument/didSave"),
    client.getFeature("textDocument/didClose"),
    client.getFeature("textDocument/codeLens"),
    client.getFeature("textDocument/hover"),
    client.getFeature("textDocument/inlayHint"),
    client.getFeature("textDocument/definition"),
    client.getFeature("textDocument/references"),
    client.getFeature("textDocument/codeAction"),
  ];
}

export function mayBeSource({ uri, languageId }: vscode.TextDocument): boolean {
  return languageId !== "req" && SCHEMES.includes(uri.scheme) && TEXT_FORMATS.test(uri.path);
}

/** By the path of each open source, the URI of its project's folder. */
const roots = new Map<string, string>();

/** The URI of the folder of the project that an open document is a source of. */
export function rootOfSource(document: vscode.TextDocument): string | undefined {
  return roots.get(document.uri.fsPath);
}

/** Follows one run of the server. `onChange` is called when the open sources have become others. */
export function followSources(client: LanguageClient, onChange: () => void): () => void {
  let lastUpdate = Promise.resolve();
  // A server that is started again, as after a crash, knows none of them.
  client.onDidChangeState(() => {
    roots.clear();
  });

  async function update(): Promise<void> {
    const open = vscode.workspace.textDocuments.filter(mayBeSource).map(({ uri }) => uri.fsPath);
    const uris = open.map((file) => vscode.Uri.file(file).toString());
    const found =
      uris.length > 0
        ? await client.sendRequest<(string | null)[]>("reqlens/projectsOf", { uris })
        : [];
    const changed = [...new Set([...roots.keys(), ...open])]
      .map((file) => ({ file, root: found[open.indexOf(file)] ?? undefined }))
      .filter(({ file, root }) => root !== roots.get(file));
    for (const { file, root } of changed) {
      if (root === undefined) {
        leave(file);
      } else {
        enter(file, root);
      }
    }
    if (changed.length > 0) {
      onChange();
    }
  }

  function enter(file: string, root: string): void {
    // VS Code takes a pattern that equals the path as a match, whatever characters it holds.
    const documentSelector = SCHEMES.map((scheme) => ({ scheme, pattern: file }));
    const sync = { syncKind: 2, includeText: true };
    for (const feature of roots.has(file) ? [] : featuresOf(client)) {
      feature.register({ id: file, registerOptions: { documentSelector, ...sync } });
    }
    roots.set(file, root);
  }

  function leave(file: string): void {
    roots.delete(file);
    for (const feature of featuresOf(client)) {
      feature.unregister(file);
    }
  }

  /** Updates wait for one another, so that an older answer never has the last word. */
  return (): void => {
    lastUpdate = lastUpdate
      .then(() => (client.isRunning() ? update() : undefined))
      .catch((error: unknown) => {
        client.warn("The open sources could not be looked up.", error, false);
      });
  };
}
