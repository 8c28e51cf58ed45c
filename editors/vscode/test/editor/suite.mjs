import * as fs from "node:fs";
import * as os from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";

import { Window } from "./window.mjs";
import { Workbench } from "./workbench.mjs";

/** Starts VS Code for one file of tests. Each test gets a window on a project of its own. */
export function suite(options) {
  const workbench = new Workbench();
  before(() => workbench.start(options));
  after(() => workbench.stop());

  return (name, body, { file = "loans.req", edit = {}, machine } = {}) =>
    test(name, async () => {
      const folder = workbench.project();
      for (const [name, change] of Object.entries(edit)) {
        const file = path.join(folder, name);
        fs.mkdirSync(path.dirname(file), { recursive: true });
        fs.writeFileSync(file, change(fs.existsSync(file) ? fs.readFileSync(file, "utf8") : ""));
      }
      workbench.configure({}, machine);
      const page = await workbench.open(folder, file);
      try {
        await body(new Window(page, folder), workbench);
      } catch (error) {
        const picture = path.join(os.tmpdir(), `reqlens-${name.replace(/\W+/g, "-")}.png`);
        await page.screenshot({ path: picture });
        throw new Error(`The window is pictured in ${picture}`, { cause: error });
      } finally {
        await page.close();
      }
    });
}
