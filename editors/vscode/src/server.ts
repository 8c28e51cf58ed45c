// Starts the language server, keeps its settings current, and says so when it cannot run.
import * as vscode from "vscode";
import { LanguageClient, RevealOutputChannelOn, State } from "vscode-languageclient/node";

import { describe, plain } from "./messages";
import { programPath, run } from "./program";
import { followSources, mayBeSource } from "./sources";
import { type Help, Typing } from "./typing";

export interface Item {
  name: string;
  uri: string;
  line: number;
  summary: string;
}

export interface Release {
  name: string | null;
  title: string;
  summary: string;
  items: Item[];
}

export interface Project {
  name: string;
  root: string;
  summary: string;
  detail: string;
  /** Whether the folders below its own are part of it. */
  takesFolders: boolean;
  /** Another number whenever its saved files or its history have changed. */
  diskVersion: number;
  releases: Release[];
}

function settings(): object {
  const section = vscode.workspace.getConfiguration("reqlens");
  return {
    display: section.get<string>("display"),
    since: section.get<string>("since"),
    git: vscode.workspace.isTrusted,
  };
}

export class Server {
  private readonly log = vscode.window.createOutputChannel("reqlens", { log: true });
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly typing: Typing;
  private client: LanguageClient | undefined;
  private updateSources: (() => void) | undefined;
  private lastRestart = Promise.resolve();

  /** Why the server is not running. */
  failure: string | undefined;
  /** Fires when the figures or `failure` may have changed. */
  readonly onDidChange = this.changed.event;

  constructor(context: vscode.ExtensionContext) {
    this.typing = new Typing(context, (params) => this.ask<Help>("reqlens/typed", params));
    context.subscriptions.push(
      this.log,
      this.changed,
      vscode.workspace.onDidOpenTextDocument((document) => {
        if (mayBeSource(document)) {
          this.updateSources?.();
        }
      }),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.sendSettings()),
      vscode.workspace.onDidChangeConfiguration(async (event) => {
        if (event.affectsConfiguration("reqlens.serverPath")) {
          await this.restart();
        } else if (event.affectsConfiguration("reqlens")) {
          await this.sendSettings();
        }
      }),
    );
  }

  /** Restarts wait for one another, so that there is never a second server. */
  restart(): Promise<void> {
    this.lastRestart = this.lastRestart.then(async () => {
      await this.stop();
      await this.start().catch((error: unknown) => {
        void this.reportFailure(describe(error));
      });
    });
    return this.lastRestart;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error: unknown) => {
      this.log.warn(describe(error));
    });
  }

  /** Gives nothing while the server is not running, or when it has no answer. */
  async ask<Answer>(method: string, params: object): Promise<Answer | undefined> {
    await this.lastRestart;
    const answer =
      this.client?.isRunning() && this.client.sendRequest<Answer | null>(method, params);
    return answer ? ((await answer) ?? undefined) : undefined;
  }

  async projects(detail: "totals" | "use cases"): Promise<Project[]> {
    const params = { totalsOnly: detail === "totals" };
    return (await this.ask<{ projects: Project[] }>("reqlens/overview", params))?.projects ?? [];
  }

  private async start(): Promise<void> {
    // Asking first gives one plain message, where the client library would give three obscure ones.
    const command = programPath();
    if (!(await run(["--version"])).stdout.startsWith("reqlens ")) {
      throw new Error(`${command} is some other program.`);
    }
    const client = new LanguageClient(
      "reqlens",
      { command, args: ["lsp", "--stdio"] },
      {
        // Every scheme, since the older side of a diff and a new tab are not files.
        documentSelector: [{ language: "req" }],
        initializationOptions: () => ({ ...settings(), clientCommands: true }),
        middleware: this.typing.middleware,
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
      },
    );
    this.updateSources = followSources(client, () => {
      this.changed.fire();
    });
    client.onNotification("reqlens/changed", () => {
      this.updateSources?.();
      this.changed.fire();
    });
    client.onDidChangeState(({ newState }) => {
      const died = newState === State.Stopped && this.client === client;
      this.setFailure(died ? "The server stopped." : undefined);
    });
    this.client = client;
    await client.start();
    await this.sendSettings();
  }

  private async sendSettings(): Promise<void> {
    if (this.client?.isRunning()) {
      const params = { settings: { reqlens: settings() } };
      await this.client.sendNotification("workspace/didChangeConfiguration", params);
    }
  }

  private setFailure(failure: string | undefined): void {
    this.failure = failure;
    void vscode.commands.executeCommand("setContext", "reqlens.failed", failure !== undefined);
    this.changed.fire();
  }

  private async reportFailure(cause: string): Promise<void> {
    this.log.error(cause);
    this.setFailure(cause);
    const advice = vscode.workspace.getConfiguration("reqlens").get("serverPath")
      ? "Correct the setting reqlens.serverPath, or empty it to use the built-in server."
      : "Install the .vsix made for this computer, or set reqlens.serverPath to a reqlens program.";
    const message = plain(`reqlens cannot start. ${cause} ${advice}`);
    const choice = await vscode.window.showErrorMessage(message, "Open Setting", "Try Again");
    if (choice === "Open Setting") {
      await vscode.commands.executeCommand("workbench.action.openSettings", "reqlens.serverPath");
    } else if (choice === "Try Again") {
      await this.restart();
    }
  }
}
