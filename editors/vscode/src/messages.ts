import * as vscode from "vscode";

/** VS Code turns `[text](command:...)` in a notification into a link, and `$(name)` into an icon. */
export function plain(text: string): string {
  return text.replaceAll("](", "]\u200B(").replaceAll("$(", "$\u200B(");
}

export function describe(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function showError(error: unknown): void {
  void vscode.window.showErrorMessage(plain(`reqlens: ${describe(error)}`));
}
