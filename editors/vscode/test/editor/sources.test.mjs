import assert from "node:assert/strict";

import { suite } from "./suite.mjs";
import { eventually } from "./workbench.mjs";

const test = suite();
const LENS = ".codelens-decoration a";
const SOURCE = "docs/returns [1].md";
const RETURN = `# Returns

## Use case UC-8: Return a book

**Actors:** Member

**Main flow**

1. The *Member* hands in a book.
2. The system closes the loan.

**Extensions**

- 9a. The book is damaged.
`;
const edit = {
  "project.req": (text) => text.replace(/^Project:.*\n/m, "$&  Sources: docs\n"),
  [SOURCE]: () => RETURN,
  "README.md": () => RETURN,
};

test(
  "a Markdown source has lenses, hints and findings, and stays Markdown",
  async (window) => {
    await window.sees(LENS, /USP · [\d.]+ UCP · \+[\d.]+ h since main/);
    await window.sees(".view-lines", /hands in a book\.\s*transaction 1/);
    await window.sees(".statusbar", /\d+ h \([^]*Markdown/);
    await window.pick(">View: Focus Problems");
    await window.sees(".markers-panel", /missing-step[^]*Ln 14, Col 3/);

    const hours = await window.hours();
    await window.goTo("closes the loan");
    await window.type("\n3.  The Member pays a fine:");
    assert.ok((await window.hoursLeave(hours)) > hours);
    await window.press("Control+s");
    const typed = RETURN.replace("loan.\n", "$&3.  The Member pays a fine:\n");
    await eventually("the text as typed", () => window.read(SOURCE) === typed);
    await window.pick(">Format Document");
    await window.sees(".monaco-dialog-box, .notifications-toasts", "no formatter");
    await window.press("Escape");

    await window.page.locator(LENS, { hasText: "USP" }).click();
    await window.panelShows(/UC-8 Return a book[^]*main scenario/);
  },
  { file: SOURCE, edit },
);

test(
  "an action writes a plan and goes to it",
  async (window) => {
    await window.sees(LENS, "USP");
    const hours = await window.hours();
    await window.goTo("Return a book");
    await window.chooseFix("Plan for UC-8:");
    await window.sees(".view-lines", /Plan for UC-8:\s*Return a book/);
    await window.type("2.0\nShare: 50%");
    await window.press("Control+s");
    const plan = /\n\nPlan for UC-8: Return a book\n {2}Release: 2\.0\n {2}Share: 50%\n$/;
    await eventually("the plan", () => plan.test(window.read("project.req")));
    await eventually(
      "half the hours",
      async () => Math.abs((await window.hours()) - hours / 2) < 1,
    );
    assert.equal(window.read(SOURCE), RETURN);
  },
  { file: SOURCE, edit },
);

test(
  "other Markdown is left alone, except while Sources names it",
  async (window) => {
    const isLeftAlone = async () =>
      (await window.text(LENS)) === "" && !/\d+ h \(/.test(await window.text(".statusbar"));
    await window.sees(LENS, " h (");
    await window.pick("README.md");
    await eventually("no figures", isLeftAlone);

    await window.pick("project.req");
    await window.goTo("Sources");
    await window.type(", README.md");
    await window.pick("README.md");
    await window.sees(LENS, "USP");
    await window.sees(".statusbar", /\d+ h \(/);

    await window.pick("project.req");
    await window.pick(">File: Revert File");
    await window.pick("README.md");
    await eventually("no figures", isLeftAlone);
  },
  { file: "project.req", edit },
);

test(
  "each side of a source's diff has its own figures, where lenses in diffs are on",
  async (window) => {
    await window.sees(LENS, "USP");
    const hours = await window.hours();
    window.run("git", "add", "--all");
    window.run("git", "commit", "--message", "Take books back");
    await window.goTo("closes the loan");
    await window.type("\n3. The Member leaves.");
    await window.press("Control+s");
    await eventually("the diff", async () => {
      await window.pick(">Git: Open Changes");
      return window.page.locator(".editor.original").isVisible();
    });
    await window.sees(`.editor.original ${LENS}`, new RegExp(`^${hours} h \\(`, "m"));
    await eventually("more hours", async () => (await window.hours(".editor.modified")) > hours);
  },
  {
    file: SOURCE,
    edit: { ...edit, ".vscode/settings.json": () => '{"diffEditor.codeLens": true}' },
  },
);
