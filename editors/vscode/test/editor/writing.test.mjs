import assert from "node:assert/strict";

import { suite } from "./suite.mjs";
import { eventually } from "./workbench.mjs";

const test = suite();
const LENS = ".codelens-decoration a";
const BRANCH = "    4a. The card is invalid: the system keeps it.\n";
const withBranch = (text) => text.replace("  Postconditions", `${BRANCH}$&`);

test("the lens, the status bar and the tree follow an edited step", async (window) => {
  await window.sees(LENS, /^93 h \(.*19\.1 USP · 6\.4 UCP/m);
  await window.sees(".statusbar", "119 h (");
  await window.showTree();
  await window.sees(".pane-body", /Release 1\.0[^]*UC-3.*Borrow a book\s*93 h/);

  await window.goTo("records the loan");
  await window.press("Enter");
  await window.sees(".view-lines", /^ {4}6\. $/m);
  await window.type("The Member takes the book.");
  assert.ok((await window.hoursLeave(93)) > 93);
  await window.sees(LENS, /UCP · \+[\d.]+ h since main/);

  await window.press("Control+s");
  await eventually("the step", () => window.read("loans.req").includes("    6. The Member takes"));
  const hours = await window.agreesWithCommandLine();
  await window.sees(".pane-body", new RegExp(`Borrow a book\\s*${hours} h`));
  await window.sees(".statusbar", /\b1[2-9]\d h \(/);

  window.run("git", "commit", "--all", "--message", "Take the book");
  const [, added] = await window.sees(LENS, /UCP · \+([\d.]+) h since main/);
  assert.ok(Math.abs(hours - added - 92.74) <= 1);
  window.run("git", "branch", "--force", "main");
  await window.sees(LENS, /^(?![^]*since main)[^]*USP/);
});

test("steps are numbered when typing runs ahead of the server", async (window) => {
  await window.sees(LENS, "93 h (");
  await window.goTo("Member scans");
  await window.type("\nThe system beeps.");
  await window.sees(".view-lines", /^ {4}2\. The system beeps\./m);
  await window.sees(".view-lines", "3a4. Resume at step 4.");
  await window.type(" Twice.");
  await window.sees(".view-lines", "2. The system beeps. Twice.");
});

test(
  "a click on a lens shows the breakdown, which follows typing",
  async (window) => {
    await window.page.locator(LENS, { hasText: "USP" }).click();
    await window.panelShows(/main scenario[^]*19\.133[^]*92\.74 h/);
    await window.goTo("Release");
    await window.type("\nShare: 50%");
    await window.panelShows(/Borrow <b>a<\/b> \*book\*[^]*46\.37 h/);
    await window.goTo("Use case UC-3");
    await window.type(" today");
    await window.panelShows(/\*book\* today[^]*add a “Rate”[^]*What the words mean[^]*Crisp: /);
    await window.page.locator(LENS, { hasText: "Library lending" }).click();
    await window.panelShows(/^Library lending[^]*Budget: /);
  },
  { edit: { "loans.req": (text) => text.replace("a book", "<b>a</b> *book*") } },
);

test(
  "saving the history and typing an Actual move the lens",
  async (window) => {
    const first = await window.agreesWithCommandLine();
    await window.pick("past.csv");
    await window.goTo("Shop");
    await window.type("\nDesk,100,4000\nTill,50,2100");
    await window.press("Control+s");
    await eventually("the rows", () => window.read("past.csv").includes("2100"));
    await window.pick("loans.req");
    const second = await window.agreesWithCommandLine();
    assert.ok(second > first);

    await window.goTo("Size: average");
    await window.type("\nActual: 900 h");
    assert.ok((await window.hoursLeave(second)) > second);
  },
  {
    edit: {
      "project.req": (text) => text.replace("\n", "\n  History: past.csv\n"),
      "loans.req": (text) => `${text}\nUse case UC-4: Renew\n  Size: average\n`,
      "past.csv": () => "name,ucp,hours\nShop,100,1000\n",
    },
  },
);

test(
  "each side of the diff view has its own revision's figures",
  async (window) => {
    await window.sees(LENS, "since main");
    await window.pick(">Git: Open Changes");
    await window.sees(".editor.modified .view-lines", "The card is invalid");
    await window.page.locator(".editor.modified .view-line", { hasText: "4a." }).click();
    await window.press("Control+Home");
    await window.sees(`.editor.original ${LENS}`, /^93 h \(/m);
    await window.sees(`.editor.original ${LENS}`, "119 h (");
    assert.ok((await window.agreesWithCommandLine(".editor.modified")) > 93);
    await window.page.locator(`.editor.original ${LENS}`, { hasText: "USP" }).click();
    await window.panelShows(/main scenario[^]*19\.1/);
    assert.equal(await window.page.locator(".squiggly-error").count(), 0);
  },
  { edit: { "loans.req": withBranch } },
);

test(
  "a quick fix, rename and format on save",
  async (window) => {
    await window.page.locator(".squiggly-warning, .squiggly-error").first().waitFor();
    await window.goTo("Precondtions");
    await window.press("ArrowLeft", "ArrowLeft");
    await window.chooseFix("Preconditions");
    await window.sees(".view-lines", "Preconditions:");

    await window.goTo("Actors:");
    await window.press("ArrowLeft", "F2");
    await window.page.locator(".rename-input").fill("Bank");
    await window.press("Enter");
    await window.sees(".view-lines", "through the Bank.");

    // VS Code saves a rename's files unformatted, and a save asked for meanwhile joins that one.
    await eventually("the glossary", () => window.read("project.req").includes("Actor: Bank"));
    await eventually("the saved rename", () => window.read("loans.req").includes("the Bank."));
    await window.page.locator(".tab.dirty").first().waitFor({ state: "detached" });

    await window.press("Control+s");
    const original = window.run("git", "show", "main:loans.req");
    const expected = original.replaceAll("Payment gateway", "Bank");
    await eventually("the formatted file", () => window.read("loans.req") === expected);
  },
  {
    edit: {
      "loans.req": (text) =>
        text.replace("Preconditions", "Precondtions").replace(/^ +(\d\.)/gm, "   $1"),
    },
  },
);

test(
  "a rename leaves a doubtful mention unticked in a preview",
  async (window) => {
    await window.sees(".codelens-decoration a", " h (");
    await window.goTo("scans a book");
    await window.press("ArrowLeft", "ArrowLeft", "F2");
    await window.page.locator(".rename-input").fill("Item");
    await window.press("Enter");
    await window.sees(".part.panel", "a courier");
    await window.page.locator(".part.panel .monaco-button", { hasText: "Apply" }).click();
    await window.sees(".editor-instance .view-lines", /scans an item[^]*system books a courier/);
  },
  { edit: { "loans.req": (text) => text.replace("shows the due date", "books a courier") } },
);
