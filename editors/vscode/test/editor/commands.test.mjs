import assert from "node:assert/strict";
import * as fs from "node:fs";
import path from "node:path";

import { suite } from "./suite.mjs";
import { eventually } from "./workbench.mjs";

const test = suite();
const LENS = ".codelens-decoration a";

test(
  "the tree opens a use case, and the status bar the estimate",
  async (window) => {
    await window.showTree();
    await window.page.getByRole("treeitem", { name: /Borrow a book/ }).click();
    await window.sees(LENS, "93 h (");
    await window.page.locator(".statusbar-item", { hasText: "119 h" }).click();
    await window.sees(".view-lines", /UC-3 +Borrow a book.* 93 /);
  },
  { file: null },
);

test(
  "the tree follows a folder that is renamed and then deleted, with no file open",
  async (window) => {
    const [before, after] = ["shop", "store"].map((name) => path.join(window.folder, name));
    await window.showTree();
    await window.sees(".pane-body", "Pay by card");
    // VS Code starts to watch the disk some time after the window has opened.
    await eventually("a new file", async () => {
      fs.writeFileSync(path.join(before, "more.req"), "Work W-1: Train\n  Effort: 5 h\n");
      await window.page.waitForTimeout(2000);
      return (await window.text(".pane-body")).includes("Train");
    });
    fs.renameSync(before, after);
    await window.sees(".pane-body", /store[^]*Pay by card/);
    fs.rmSync(after, { recursive: true });
    await eventually("no store", async () => !(await window.text(".pane-body")).includes("store"));
  },
  {
    file: null,
    edit: { "shop/project.req": () => "Use case UC-1: Pay by card\n  1. The user pays.\n" },
  },
);

test("the cost of changes includes what is not saved yet", async (window) => {
  await window.sees(LENS, "93 h (");
  await window.goTo("Use case UC-3");
  await window.type("\nShare: 50%");
  await window.pick(">reqlens: Show What Changes Cost");
  await window.answer("Changes since", "main");
  await window.sees(".view-lines", /-46 h .*changed +UC-3/);

  window.run("git", "commit", "--all", "--message", "Halve it");
  await window.pick(">reqlens: Show What Changes Cost");
  await window.answer("Changes since", "HEAD");
  await window.holds("Changes since the last commit\n\nLibrary lending: no change");
  await window.pick(">reqlens: Show What Changes Cost");
  await window.sees(".quick-input-title", "Changes since");
  await window.press("Enter");
  await window.holds("Changes since main\n\nLibrary lending: 119 h -> 73 h");

  await window.pick(">reqlens: Show What Changes Cost");
  await window.answer("Changes since", "--no-such-branch");
  await window.sees(".notifications-toasts", "--no-such-branch");
});

test("New Project and Import Documents write projects and open them", async (window) => {
  await window.sees(LENS, "93 h (");
  await window.pick(">reqlens: New Project");
  await window.answer("New project", path.join(window.folder, "shop; $(new)"));
  await window.sees(".monaco-dialog-box", "inside the project Library lending");
  await window.page.getByRole("button", { name: "Start a Second Project" }).click();
  await window.sees(".view-lines", "Place an order");
  await window.showTree();
  await window.sees(".pane-body", /Borrow a book[^]*shop; \$\(new\)[^]*UC-1 Place an order/);

  await window.pick(">reqlens: Import Documents");
  await window.sees(".quick-input-title", "Documents with use cases");
  await window.page.locator(".quick-input-list .monaco-list-row", { hasText: ".md" }).click();
  await window.choose("Import into which project", "A new project");
  await window.answer("Import: which folder", "../imported");
  await window.sees(".view-lines", "1 use case");
  await window.sees(".pane-body", "Return a book");
});

test(
  "the report preview keeps text as text and follows a save",
  async (window) => {
    await window.sees(LENS, "93 h (");
    await window.pick(">reqlens: Preview Report");
    await window.panelShows(/Borrow <b>a<\/b> book/);
    await window.goTo("Use case UC-3");
    await window.type(" today");
    await window.press("Control+s");
    await window.panelShows(/book today/);

    await window.pick(">reqlens: Save Report As");
    await window.sees(".quick-input-list", "..");
    await window.answer("Save the report", path.join(window.folder, "sizes.xlsx"));
    await eventually("the workbook", () => window.read("sizes.xlsx").startsWith("PK"));
  },
  { edit: { "loans.req": (text) => text.replace("a book", "<b>a</b> book") } },
);

test(
  "the report preview follows a checkout and an outside edit of the history, with a project inside",
  async (window) => {
    const total = () => {
      const json = window.run(process.env.REQLENS_BIN, "estimate", "loans.req", "--format", "json");
      return Math.round(JSON.parse(json).projects[0].hours.estimate);
    };
    const shown = () =>
      window.panelShows(new RegExp(`Library lending[^]*Effort\\s+${total()}\\s*h`, "i"));
    await window.sees(LENS, " h (");
    await window.pick(">reqlens: Preview Report");
    await shown();
    const first = total();
    fs.appendFileSync(path.join(window.folder, "past.csv"), "Desk,100,4000\nTill,50,2100\n");
    assert.notEqual(total(), first);
    await shown();
    window.run("git", "checkout", "--", "project.req");
    assert.equal(total(), 119);
    await shown();
  },
  {
    edit: {
      "project.req": (text) => text.replace("\n", "\n  History: past.csv\n"),
      "past.csv": () => "name,ucp,hours\nShop,100,1000\n",
      "inner/project.req": () => "Use case: Pay\n  Size: simple\n",
    },
  },
);

test(
  "in a window with two folders, a project's buttons and Import go to that project",
  async (window) => {
    // VS Code sometimes opens a remote workspace without its folders, and has them after a reload.
    await eventually("both folders", async () => {
      await window.sees(LENS, "93 h (");
      const hasBoth = (await window.text(".explorer-folders-view")).includes("shop");
      return hasBoth || void (await window.page.reload());
    });
    await window.showTree();
    const row = window.page.getByRole("treeitem", { name: /Shop/ });
    await window.sees(".pane-body", "Release 2");
    assert.doesNotMatch(await window.text(".pane-body"), /Release Release/);
    await row.hover();
    await row.getByRole("button", { name: "Show Estimate" }).click();
    await window.sees(".view-lines", /Pay by card/);

    await window.page.getByRole("treeitem", { name: /Pay by card/ }).click();
    await window.sees(LENS, "Shop: ");
    await window.pick(">reqlens: Import Documents");
    await window.choose("Documents with use cases", "refunds.md");
    await window.sees(".quick-input-title", "Import into which project");
    await window.press("Enter");
    await eventually("the use case", () => window.read("../shop/refunds.req").includes("Refund"));
  },
  {
    edit: {
      "all.code-workspace": () => JSON.stringify({ folders: [{ path: "." }, { path: "../shop" }] }),
      "../shop/project.req": () =>
        "Project: Shop\nUse case UC-1: Pay by card\n  Release: Release 2\n  Size: simple\n",
      "../shop/refunds.md": () =>
        "# Use case UC-2: Refund\n\nMain scenario:\n\n1. The user asks.\n2. The system pays.\n",
    },
  },
);

test("the walkthrough opens", async (window) => {
  await window.sees(LENS, "93 h (");
  await window.pick(">Welcome: Open Walkthrough");
  await window.page.locator(".quick-input-list").getByText("Get started with reqlens").click();
  await window.sees(".gettingStartedContainer", /Start a project[^]*Send a report/);
});

test(
  "a server that cannot start is explained, and starts once the setting is mended",
  async (window, workbench) => {
    await window.sees(".notifications-toasts", /reqlens cannot start.*\/no\/reqlens.*serverPath/);
    await window.showTree();
    await window.sees(".pane-body", "The reqlens server is not running");
    workbench.configure();
    await window.sees(LENS, "93 h (");
  },
  { machine: { "reqlens.serverPath": "/no/reqlens" } },
);
