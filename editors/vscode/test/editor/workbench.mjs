// A real VS Code (code-server) with the packaged extension installed, driven through Chromium.
//
// CODE_SERVER is the folder that conda-forge's code-server is installed in. CHROMIUM is the
// browser's path, and REQLENS_BIN the program that gives the figures to compare with.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import * as os from "node:os";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);
const extension = fileURLToPath(new URL("../..", import.meta.url));

const QUIET = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "chat.disableAIFeatures": true,
  "files.autoSave": "off",
  "git.openRepositoryInParentFolders": "never",
  "security.workspace.trust.startupPrompt": "never",
};

const OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** Polls until `holds` gives a value, and returns it. */
export async function eventually(what, holds) {
  let problem;
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await setTimeout(100)) {
    try {
      const value = await holds();
      if (value) return value;
    } catch (error) {
      problem = error;
    }
  }
  throw new Error(`never saw ${what}`, { cause: problem });
}

export class Workbench {
  home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "reqlens-vscode-")));

  async start({ asksForTrust = false } = {}) {
    const node = path.join(process.env.CODE_SERVER, "bin/node");
    const args = [path.join(process.env.CODE_SERVER, "share/code-server/out/node/entry.js")];
    for (const name of ["user-data-dir", "extensions-dir", "config"]) {
      args.push(`--${name}`, path.join(this.home, name));
    }
    const env = { ...process.env, EXTENSIONS_GALLERY: "{}", XDG_DATA_HOME: this.home };
    const vsix = path.join(extension, `reqlens-${process.platform}-${process.arch}.vsix`);
    execFileSync(node, [...args, "--install-extension", vsix], { env });

    args.push("--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-telemetry");
    args.push("--disable-update-check", "--disable-proxy");
    if (!asksForTrust) args.push("--disable-workspace-trust");
    this.server = spawn(node, args, { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
    let log = "";
    this.server.stdout.on("data", (data) => (log += data));
    this.host = await eventually("the address", () => log.match(/127\.0\.0\.1:[1-9]\d*/)?.[0]);
    this.browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: OFFLINE });
  }

  async stop() {
    await this.browser?.close();
    if (this.server?.exitCode === null) {
      process.kill(-this.server.pid, "SIGKILL");
      await once(this.server, "exit");
    }
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Stops the language servers of this VS Code meanwhile, as a busy machine would. */
  async withServerHeld(work) {
    const program = `^${this.home}/extensions-dir/.*/bin/reqlens lsp`;
    const ids = execFileSync("pgrep", ["-f", program], { encoding: "utf8" }).trim().split("\n");
    ids.forEach((id) => process.kill(Number(id), "SIGSTOP"));
    try {
      await work();
    } finally {
      ids.forEach((id) => process.kill(Number(id), "SIGCONT"));
    }
  }

  /** A new copy of the test project. */
  project() {
    const folder = path.join(fs.mkdtempSync(path.join(this.home, "case-")), "my project é");
    execFileSync(path.join(extension, "../test-project"), [folder]);
    return folder;
  }

  /** `machine` settings are those that a workspace may not set. */
  configure(user = {}, machine = {}) {
    for (const [scope, settings] of Object.entries({
      User: { ...QUIET, ...user },
      Machine: machine,
    })) {
      const folder = path.join(this.home, "user-data-dir", scope);
      fs.mkdirSync(folder, { recursive: true });
      fs.writeFileSync(path.join(folder, "settings.json"), JSON.stringify(settings));
    }
  }

  async open(folder, file, options = {}) {
    const page = await this.browser.newPage({ viewport: { width: 1500, height: 950 }, ...options });
    page.setDefaultTimeout(PATIENCE_MS);
    const workspace = path.join(folder, "all.code-workspace");
    const query = new URLSearchParams(fs.existsSync(workspace) ? { workspace } : { folder });
    if (file) {
      const uri = `vscode-remote://${this.host}${encodeURI(path.join(folder, file))}`;
      query.set("payload", JSON.stringify([["openFile", uri]]));
    }
    await page.goto(`http://${this.host}/?${query}`);
    return page;
  }
}
