import assert from "node:assert/strict";

import { suite } from "./suite.mjs";

const test = suite({ asksForTrust: true });
const LENS = ".codelens-decoration a";

test(
  "git waits for trust, and a workspace never chooses the program",
  async (window) => {
    await window.sees(".statusbar", "Restricted Mode");
    await window.agreesWithCommandLine();
    await window.page.locator(LENS, { hasText: "USP" }).click();
    await window.panelShows(/main scenario/);
    assert.doesNotMatch(await window.text(LENS), /since main/);

    await window.pick(">Workspaces: Manage Workspace Trust");
    await window.page
      .getByRole("button", { name: /^Trust\b/ })
      .first()
      .click();
    await window.pick("loans.req");
    await window.sees(LENS, "since main");
  },
  {
    edit: {
      "loans.req": (text) => text.replace("  Release", "  Share: 50%\n$&"),
      ".vscode/settings.json": () => JSON.stringify({ "reqlens.serverPath": "/no/reqlens" }),
    },
  },
);
