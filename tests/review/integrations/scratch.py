"""A scratch repository with reqlens on the PATH."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[3]
# What `use_case` adds to a project, as worked out in tests/review/repository.rs.
HOURS = 4.8 * 2.4 + (5 - 5 / 3.5) * 6


def use_case(number):
    return (
        f"Use case UC-{number}: Goal {number}\n  Actors: Member\n  Main scenario:\n"
        f"    1. The Member asks for thing {number}.\n    2. The system answers.\n"
    )


class Scratch(unittest.TestCase):
    def setUp(self):
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.home = Path(temporary.name)
        self.folder = self.home / "work"
        self.folder.mkdir()
        (self.home / "bin").mkdir()
        (self.home / "bin/reqlens").symlink_to(os.environ["REQLENS_BIN"])
        self.env = {"PATH": f"{self.home / 'bin'}:{os.environ['PATH']}", "HOME": str(self.home)}
        self.git("config", "--global", "user.name", "Test")
        self.git("config", "--global", "user.email", "test@example.invalid")
        self.git("init", "-b", "main")

    def run_in(self, command, env=None, folder=None):
        return subprocess.run(
            command,
            cwd=folder or self.folder,
            env=self.env | (env or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )

    def fake(self, program, script):
        """Puts a script on the PATH in place of a program."""
        (self.home / "bin" / program).write_text(f"#!/bin/sh\n{script}\n")
        (self.home / "bin" / program).chmod(0o755)

    def git(self, *arguments):
        done = self.run_in(["git", *arguments])
        self.assertEqual(done.returncode, 0, done.stdout)
        return done.stdout.strip()

    def write(self, path, text):
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(text)

    def commit(self, path, text):
        self.write(path, text)
        self.git("add", "--all")
        self.git("commit", "-m", "Write")
        return self.git("rev-parse", "HEAD")

    def open_pull_request(self):
        """Checks out the merge of a branch that adds UC-2 with a main that has gained UC-3."""
        fork = self.commit("my spec/a.req", use_case(1))
        self.git(
            "update-ref", "refs/remotes/origin/main", self.commit("my spec/c.req", use_case(3))
        )
        self.git("switch", "--detach", fork)
        branch = self.commit("my spec/b.req", use_case(2))
        self.git("switch", "--detach", "origin/main")
        self.git("merge", "--no-edit", branch)
        self.git("branch", "-D", "main")
        return fork
