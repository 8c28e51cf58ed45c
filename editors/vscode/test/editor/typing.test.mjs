import * as fs from "node:fs";
import path from "node:path";
import assert from "node:assert/strict";

import { suite } from "./suite.mjs";
import { eventually } from "./workbench.mjs";

const test = suite();
const LENS = ".codelens-decoration a";
const OTHER = (steps) =>
  `Use case UC-4: Renew\n  Main scenario:\n    1. The Member does steps ${steps} of UC-3.\n`;

/** The keys of two use cases, by someone who writes some markers and leaves others to the editor. */
const KEYS = `
It is sent.
Use case UC-4: Renew
Preconditions:
- It is lent.
Main scenario:
1. Ask.
Agree.

Exceptions:
1a. No loan.
1a1. Say so.
2a. Too late.
Use case ends.
Release: 2`;
const LAID_OUT = `    - It is sent.
Use case UC-4: Renew
  Preconditions:
    - It is lent.
  Main scenario:
    1. Ask.
    2. Agree.
  Exceptions:
    1a. No loan.
      1a1. Say so.
    2a. Too late.
      2a1. Use case ends.
  Release: 2`;

for (const [speed, delay] of [
  ["slow", 120],
  ["fast", 0],
]) {
  test(`${speed} typing gives one marker an item, and none to a label or a header`, async (window) => {
    await window.sees(LENS, "93 h (");
    await window.goTo("marked as lent");
    await window.page.keyboard.type(KEYS, { delay });
    await window.holds(LAID_OUT);
  });
}

test("the text is the same when the server answers only after the last key", async (window, workbench) => {
  await window.sees(LENS, "93 h (");
  await workbench.withServerHeld(async () => {
    await window.goTo("Member scans");
    await window.type("\nIt beeps.\nIt blinkk");
    await window.press("Backspace");
    await window.type("s.");
    await window.goTo("marked as lent");
    await window.type(KEYS);
  });
  await window.holds("    2. It beeps.\n    3. It blinks.\n    4. The system checks");
  await window.holds("4a4. Resume at step 5.");
  await window.type(".0");
  await window.holds(`${LAID_OUT}.0`);
});

test("a step has its number wherever it is opened, and undo takes the help back", async (window) => {
  await window.sees(LENS, "93 h (");
  await window.goTo("Main scenario");
  await window.type("\nCome in. Sit down.");
  await window.holds("    1. Come in. Sit down.\n    2. The Member scans");
  await window.press("Control+ArrowLeft", "Control+ArrowLeft", "Enter");
  await window.holds("    2. Sit down.\n    3. The Member scans");
  await window.press("Control+Shift+Enter");
  await window.type("Look.");
  await window.holds("    2. Look.\n    3. Sit down.");
  await window.press("Control+ArrowLeft", "Enter");
  await window.holds("    2. \n    3. Look.\n    4. Sit down.");
  await window.holds("6a4. Resume at step 7.");

  await window.goTo("marked as lent");
  await window.press("Enter");
  await window.holds("lent.\n    - ");
  await window.type("Status:");
  await window.holds("lent.\n  Status:");
  await window.press("Control+z");
  await window.holds("lent.\n    - Status:");
});

test(
  "a branch whose step is emptied is reported, and a repeated number is asked about",
  async (window) => {
    await window.sees(LENS, " USP");
    await window.goTo("The Member confirms");
    await window.pick(">Copy Line Down");
    await window.type(" Twice.");
    await window.chooseFix(/step 4 meant "The Member confirms. Twice/);
    await window.holds("    5. The Member confirms. Twice.");
    await window.holds("5a. It is late");

    await window.press("End");
    await window.press(...Array("The Member confirms. Twice.".length).fill("Backspace"), "Enter");
    await window.pick(">View: Focus Problems", "Focus Problems");
    await window.sees(".part.panel", "there is no step `5` for this branch");
    await window.holds("    6. The system records");
  },
  {
    edit: {
      "loans.req": (text) =>
        text.replace("  Postconditions", "    4a. It is late: Use case ends.\n$&"),
    },
  },
);

test(
  "references in another file follow, and are saved with the step",
  async (window) => {
    await window.sees(LENS, "93 h (");
    await window.goTo("Member scans");
    await window.type("\nIt beeps.");
    await window.holds("    2. It beeps.");
    await window.type("\nIt blinks.");
    await window.holds("    3. It blinks.\n    4. The system checks");
    assert.equal(window.read("more.req"), OTHER("1, 2 and 4"));
    await window.press("Control+s");
    await eventually("the new numbers", () => window.read("more.req") === OTHER("1, 4 and 6"));
  },
  { edit: { "more.req": () => OTHER("1, 2 and 4") } },
);

test("a name enters the glossary in the singular, and the glossary is saved", async (window) => {
  await window.sees(LENS, "93 h (");
  await window.goTo("Actors:");
  await window.type(", Clerks");
  await window.chooseFix(/Declare the actor .Clerk. /);
  await eventually("the entry", () => window.read("project.req").includes("Actor: Clerk\n"));
});

test(
  "undo takes a new step back in every file",
  async (window) => {
    await window.sees(LENS, "93 h (");
    await window.goTo("Member scans");
    await window.press("Enter");
    await window.holds("    2. \n    3. The system checks");
    await window.press("Control+z");
    await window.holds("    2. The system checks");
    await window.pick("more.req");
    await window.holds("does steps 1, 2 and 4 of UC-3");
  },
  { edit: { "more.req": () => OTHER("1, 2 and 4") } },
);

async function addStep(window) {
  await window.sees(LENS, "93 h (");
  await window.goTo("Member scans");
  await window.press("Enter");
  await window.holds("    2. \n    3. The system checks");
}

test(
  "another file follows back when a new step is reverted",
  async (window) => {
    const written = () => fs.statSync(path.join(window.folder, "more.req")).mtimeMs;
    const before = written();
    await addStep(window);
    await window.pick(">File: Revert File", "Revert File");
    await window.holds("    2. The system checks");
    const isBack = () => written() > before && window.read("more.req") === OTHER("1, 2 and 4");
    await eventually("the other file saved as it was", isBack);
  },
  { edit: { "more.req": () => OTHER("1, 2 and 4") } },
);

test(
  "another file follows back when a new step is undone after saving",
  async (window) => {
    const isSaved = (steps) => eventually(steps, () => window.read("more.req") === OTHER(steps));
    await addStep(window);
    await window.pick(">File: Save without Formatting", "Save without Formatting");
    await isSaved("1, 3 and 5");
    // VS Code takes a file for saved if an undo reaches it in the instant before its save ends.
    const unsaved = window.page.locator(".tab.dirty");
    await eventually("no unsaved tab", async () => (await unsaved.count()) === 0);
    await window.page.waitForTimeout(1000);
    await window.press("Control+z");
    await window.holds("    2. The system checks");
    await window.press("Control+s");
    await isSaved("1, 2 and 4");
  },
  { edit: { "more.req": () => OTHER("1, 2 and 4") } },
);
