"""Runs the steps of action.yml as a runner would."""

import json
import re
import shutil
import tempfile
from pathlib import Path

import yaml
from comments import Comments
from scratch import SOURCE, Scratch

ACTION = yaml.safe_load((SOURCE / "action.yml").read_text())


def expand(text, context):
    def look_up(found):
        name = found.group(1)
        return context.get(name, "") if name.startswith("steps.") else context[name]

    return re.sub(r"\$\{\{ (\S+) }}", look_up, text)


def holds(condition, context, has_failed):
    """Knows the few forms of `if` that the action has."""
    if condition == "${{ !cancelled() }}":
        return True
    terms = condition.removeprefix("${{ ").removesuffix(" }}").split(" && ") if condition else []
    comparisons = (re.fullmatch(r"(steps\.\S+)(?: != '(.*)')?", term).groups("") for term in terms)
    return not has_failed and all(context.get(name, "") != other for name, other in comparisons)


class Runner(Scratch):
    def setUp(self):
        super().setUp()
        self.api = Comments()
        self.addCleanup(self.api.server_close)
        self.addCleanup(self.api.shutdown)
        fork = self.open_pull_request()
        self.proposed = self.git("rev-parse", "HEAD^2")
        base, head = {"ref": "main", "sha": fork}, {"sha": self.proposed}
        self.event = {"pull_request": {"number": 7, "base": base, "head": head}}
        self.source = SOURCE
        self.fake("sleep", 'echo "$1" >>"$HOME/pauses"')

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
        self.log, status, path = "", 0, self.env["PATH"]
        for step in ACTION["runs"]["steps"]:
            if holds(step.get("if"), context, status != 0):
                run = self.use_cache if "uses" in step else self.run_step
                status = run(step, context, temporary) or status
        self.env["PATH"] = path
        self.summary = (temporary / "summary").read_text()
        self.outputs = {
            name: expand(it["value"], context) for name, it in ACTION["outputs"].items()
        }
        return status

    def use_cache(self, step, context, _):
        key, path = (expand(step["with"][name], context) for name in ["key", "path"])
        kept = self.home / "cache" / key
        if step["uses"].startswith("actions/cache/save@"):
            shutil.copytree(path, kept)
        elif kept.exists():
            shutil.copytree(kept, path)
            context[f"steps.{step['id']}.outputs.cache-hit"] = "true"

    def run_step(self, step, context, temporary):
        self.assertNotIn("${{", step["run"], "inputs go through env")
        (temporary / "path").write_text("")
        (temporary / "output").write_text("")
        env = {name: expand(value, context) for name, value in step.get("env", {}).items()} | {
            "GITHUB_ACTION_PATH": str(self.source),
            "GITHUB_PATH": str(temporary / "path"),
            "RUNNER_OS": "Linux",
            "RUNNER_ARCH": "X64",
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
        for line in (temporary / "path").read_text().splitlines():
            self.env["PATH"] = f"{line}:{self.env['PATH']}"
        return done.returncode

    def bodies(self):
        return [comment["body"] for comment in self.api.comments]
