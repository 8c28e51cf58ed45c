import * as vscode from "vscode";

/** What a click on a lens does. The hover of a block's first line is its breakdown. */
export async function showBreakdown(uri: string, line: number): Promise<void> {
  const wanted = vscode.Uri.parse(uri).toString();
  const tab = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  if (tab instanceof vscode.TabInputTextDiff) {
    const side = tab.original.toString() === wanted ? "Secondary" : "Primary";
    await vscode.commands.executeCommand(`workbench.action.compareEditor.focus${side}Side`);
  }
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  const editor = editors.find((editor) => editor?.document.uri.toString() === wanted);
  if (!editor) {
    return;
  }
  if (editor.viewColumn !== undefined && !(tab instanceof vscode.TabInputTextDiff)) {
    await vscode.window.showTextDocument(editor.document, editor.viewColumn);
  }
  const column = editor.document.lineAt(line).firstNonWhitespaceCharacterIndex;
  editor.selection = new vscode.Selection(line, column, line, column);
  await vscode.commands.executeCommand("editor.action.showHover", {
    focus: "autoFocusImmediately",
  });
}
