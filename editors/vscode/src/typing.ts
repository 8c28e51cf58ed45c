// VS Code throws away the edits for a typed character if another is typed before they arrive. A
// step that loses its number that way joins the step above and is not counted, so we apply the
// edits ourselves for as long as they still fit.
import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient/node";

const NEVER_CANCELLED = new vscode.CancellationTokenSource().token;
/** An edit is refused when it crosses a keystroke on its way to the window. */
const ATTEMPTS = 20;

export const formatOnType: Middleware["provideOnTypeFormattingEdits"] = async (
  document,
  position,
  typed,
  options,
  _token,
  next,
) => {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document !== document) {
    return [];
  }
  const [text, offset] = [document.getText(), document.offsetAt(position)];
  const [before, after, lines] = [text.slice(0, offset), text.slice(offset), document.lineCount];
  const onlyTypedOn = (): boolean => {
    const now = document.getText();
    return document.lineCount === lines && now.startsWith(before) && now.endsWith(after);
  };
  const edits = (await next(document, position, typed, options, NEVER_CANCELLED)) ?? [];
  for (let attempt = 0; attempt < ATTEMPTS && edits.length > 0 && onlyTypedOn(); attempt++) {
    if (await apply(editor, edits)) {
      break;
    }
  }
  return [];
};

function apply(editor: vscode.TextEditor, edits: vscode.TextEdit[]): Thenable<boolean> {
  return editor.edit((builder) => {
    // A replacement would leave its text selected, and the next key would wipe it out.
    for (const { range, newText } of edits) {
      if (!range.isEmpty) {
        builder.delete(range);
      }
      builder.insert(range.end, newText);
    }
  });
}
