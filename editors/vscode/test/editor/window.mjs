// One VS Code window, used as a person would: by keys, clicks and what is on the screen.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import path from "node:path";

import { eventually } from "./workbench.mjs";

export class Window {
  constructor(page, folder) {
    this.page = page;
    this.folder = folder;
  }

  run(program, ...args) {
    return execFileSync(program, args, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }

  read(file) {
    return fs.readFileSync(path.join(this.folder, file), "utf8");
  }

  async text(selector) {
    const texts = await this.page.locator(selector).filter({ visible: true }).allInnerTexts();
    return texts.join("\n").replaceAll("\u00a0", " ");
  }

  sees(selector, wanted) {
    return eventually(`${wanted} in ${selector}`, async () => {
      const text = await this.text(selector);
      return typeof wanted === "string" ? text.includes(wanted) : text.match(wanted);
    });
  }

  /** Waits for whole or partial lines in the editor, without the hints that are drawn among them. */
  async holds(wanted) {
    const lines = this.page.locator(".editor-instance .view-line");
    const read = (all) =>
      all
        .sort((a, b) => a.offsetTop - b.offsetTop)
        .map((line) => [...line.querySelectorAll("span > span:not([class*=dyn-rule])")])
        .map((parts) => parts.map((part) => part.textContent).join(""))
        .join("\n");
    await eventually(`${wanted} in the editor`, async () =>
      (await lines.evaluateAll(read)).replaceAll("\u00a0", " ").includes(wanted),
    );
  }

  /** Takes one of the fixes at the cursor. */
  async chooseFix(title) {
    const fix = this.page.locator(".action-widget").getByText(title);
    // VS Code cancels the menu if it is still asking what the cursor's move makes possible.
    await eventually("the fix", async () => {
      await this.press("Escape", "Control+.");
      await fix.waitFor({ timeout: 5000 });
      return true;
    });
    const focused = this.page.locator(".action-widget .focused").getByText(title);
    await eventually(
      "the fix in focus",
      async () => (await focused.count()) || this.press("ArrowDown"),
    );
    await this.press("Enter");
  }

  /** Waits for text in the panel that is open beside the editor. */
  panelShows(wanted) {
    const body = this.page.frameLocator(".webview").frameLocator("#active-frame").locator("body");
    return eventually(`${wanted} in the panel`, async () =>
      wanted.test(await body.innerText({ timeout: 5000 })),
    );
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  type(text) {
    return this.page.keyboard.type(text);
  }

  /** Picks an entry from the command palette (`>name`) or the list of files. */
  async pick(query, label = query.replace(">", "")) {
    const entry = this.page.locator(".quick-input-list .monaco-list-row", { hasText: label });
    await eventually(label, async () => {
      // An open list is not refreshed when an extension adds its commands.
      await this.press("Escape", "F1");
      await this.page.locator(".quick-input-box input").fill(query, { timeout: 10_000 });
      await entry.first().click({ timeout: 10_000 });
      return true;
    });
  }

  /** Picks from the list that a command has opened. */
  async choose(title, label) {
    await this.sees(".quick-input-widget", title);
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: label }).click();
  }

  showTree() {
    return this.page.locator(".activitybar").getByRole("tab", { name: "reqlens" }).click();
  }

  async answer(title, text) {
    await this.sees(".quick-input-title", title);
    await this.page.locator(".quick-input-box input").fill(text);
    await this.press("Enter");
  }

  /** Puts the cursor at the end of the first line that holds the text. */
  async goTo(text) {
    const line = this.page.locator(".editor-instance .view-line", { hasText: text }).first();
    await line.click({ position: { x: 2, y: 5 } });
    await this.press("End");
  }

  /** The hours on the first use case's lens. */
  async hours(within = "") {
    const lenses = await this.text(`${within} .codelens-decoration a`);
    return Number(lenses.match(/^(\d+) h \(.*USP/m)?.[1]);
  }

  hoursLeave(old) {
    return eventually(`other hours than ${old}`, async () => {
      const hours = await this.hours();
      return hours !== old && hours;
    });
  }

  /** Waits until the lens says what the command line says of the saved files. */
  agreesWithCommandLine(within) {
    return eventually("the command line's hours", async () => {
      const json = this.run(process.env.REQLENS_BIN, "estimate", "--format", "json");
      const hours = Math.round(JSON.parse(json).projects[0].use_cases[0].hours.estimate);
      return (await this.hours(within)) === hours && hours;
    });
  }
}
