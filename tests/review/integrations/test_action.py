"""Runs the steps of action.yml as a runner would."""

import json
import re
import tempfile
from pathlib import Path

import yaml
from comments import BOT, PERSON, Comments
from scratch import HOURS, SOURCE, Scratch, use_case

ACTION = yaml.safe_load((SOURCE / "action.yml").read_text())


def expand(text, context):
    def look_up(found):
        name = found.group(1)
        return context.get(name, "") if name.startswith("steps.") else context[name]

    return re.sub(r"\$\{\{ (\S+) }}", look_up, text)


class Action(Scratch):
    def setUp(self):
        super().setUp()
        self.api = Comments()
        self.addCleanup(self.api.server_close)
        self.addCleanup(self.api.shutdown)
        fork = self.open_pull_request()
        self.event = {"pull_request": {"number": 7, "base": {"ref": "main", "sha": fork}}}

    def act(self, **inputs):
        """Returns the exit status, and keeps the log, the summary and the outputs."""
        temporary = Path(tempfile.mkdtemp(dir=self.home))
        (temporary / "event").write_text(json.dumps(self.event))
        (temporary / "summary").touch()
        context = {"github.token": "workflow"}
        for name, stated in ACTION["inputs"].items():
            default = expand(stated["default"], context)
            context[f"inputs.{name}"] = inputs.pop(name.replace("-", "_"), default)
        self.assertEqual(inputs, {})
        self.log = ""
        for step in ACTION["runs"]["steps"]:
            if status := self.run_step(step, context, temporary):
                break
        self.summary = (temporary / "summary").read_text()
        self.outputs = {
            name: expand(it["value"], context) for name, it in ACTION["outputs"].items()
        }
        return status

    def run_step(self, step, context, temporary):
        self.assertNotIn("${{", step["run"], "inputs go through env")
        self.assertNotIn("if", step)
        (temporary / "output").write_text("")
        env = {name: expand(value, context) for name, value in step.get("env", {}).items()} | {
            "GITHUB_ACTION_PATH": str(SOURCE),
            "GITHUB_API_URL": self.api.url,
            "GITHUB_REPOSITORY": "acme/shop",
            "GITHUB_REF_NAME": "main",
            "GITHUB_EVENT_PATH": str(temporary / "event"),
            "GITHUB_OUTPUT": str(temporary / "output"),
            "GITHUB_STEP_SUMMARY": str(temporary / "summary"),
            "RUNNER_TEMP": str(temporary),
        }
        folder = self.folder / expand(step.get("working-directory", "."), context)
        done = self.run_in(["bash", "-e", "-o", "pipefail", "-c", step["run"]], env, folder)
        self.log += done.stdout
        for line in (temporary / "output").read_text().splitlines():
            name, value = line.split("=", 1)
            context[f"steps.{step['id']}.outputs.{name}"] = value
        return done.returncode

    def bodies(self):
        return [comment["body"] for comment in self.api.comments]

    def test_it_bills_only_the_pull_request_and_keeps_one_comment(self):
        self.assertEqual(self.act(paths="my spec\n"), 0, self.log)
        self.assertAlmostEqual(float(self.outputs["delta"]), HOURS)
        self.assertIn("| +33 h | added | UC-2 Goal 2 |", self.summary)
        self.assertEqual(self.bodies(), ["<!-- reqlens: default -->\n" + self.summary])
        self.commit("my spec/b.req", "")
        self.assertEqual(self.act(), 0, self.log)
        self.assertIn("no change", self.summary)
        self.assertEqual(self.bodies(), ["<!-- reqlens: default -->\n" + self.summary])

    def test_its_comment_is_found_on_a_later_page_and_nobody_elses_is_edited(self):
        for _ in range(150):
            self.api.add(PERSON, "<!-- reqlens: default -->\nMine")
        self.api.add(BOT, "<!-- reqlens: default -->\nOld")
        self.act()
        self.assertEqual([n for n, body in enumerate(self.bodies()) if "UC-2" in body], [150])

    def test_a_personal_token_and_a_second_key_each_keep_their_own_comment(self):
        for _ in range(2):
            self.act(token="personal")
            self.act(token="personal", comment_key="--> other")
        self.assertEqual(len(self.bodies()), 2)

    def test_a_fork_gets_the_summary_and_passes(self):
        self.assertEqual(self.act(token="fork"), 0, self.log)
        self.assertIn("UC-2", self.summary)
        self.assertIn("::notice title=reqlens::The report is in the job summary only", self.log)

    def test_no_comment_is_added_when_it_is_off_or_nothing_changed(self):
        self.assertEqual([self.act(comment="false"), self.act(base="HEAD")], [0, 0])
        self.assertEqual(self.bodies(), [])

    def test_a_gate_or_an_error_fails_after_the_comment_is_written(self):
        self.assertEqual(self.act(max_increase="5%"), 1)
        self.assertIn("**Failed:** the change adds 32.9 h", self.bodies()[0])
        self.assertRegex(self.log, r"(?m)^::error title=reqlens::my spec: .* limit of 5%25")
        self.commit("my spec/project.req", "Project: Shop\n  Budget: 100 h\n")
        self.assertEqual([self.act(), self.act(ignore_budget="true")], [1, 0])
        self.commit("my spec/d.req", use_case(1))
        self.assertEqual(self.act(ignore_budget="true", working_directory="my spec"), 1)
        self.assertIn("::error title=reqlens (duplicate-id),file=my spec/d.req,line=1,", self.log)

    def test_a_huge_change_fits_the_comment(self):
        self.commit("my spec/d.req", "\n".join(use_case(number) for number in range(4, 4004)))
        self.assertEqual(self.act(), 0)
        self.assertIn(f"(+{4001 * HOURS:.0f} h", self.bodies()[0])

    def test_a_shallow_checkout_fails_with_advice(self):
        self.git("clone", "--depth=1", f"file://{self.folder}", "shallow")
        self.assertEqual(self.act(working_directory="shallow"), 2)
        self.assertIn("fetch-depth: 0", self.summary)

    def test_inputs_are_never_run(self):
        trap = "$(touch ran) `touch ran`; touch ran"
        self.assertEqual(self.act(paths=trap, base=trap, max_increase=trap, comment_key=trap), 2)
        self.assertFalse((self.folder / "ran").exists())

    def test_a_push_is_compared_with_the_one_before(self):
        repository = {"default_branch": "main"}
        self.event = {"before": self.git("rev-parse", "HEAD~2"), "repository": repository}
        self.assertEqual(self.act(), 0, self.log)
        self.assertAlmostEqual(float(self.outputs["delta"]), 2 * HOURS)
        self.event["before"] = "0" * 40
        self.assertEqual((self.act(), self.summary, self.bodies()), (0, "", []))
