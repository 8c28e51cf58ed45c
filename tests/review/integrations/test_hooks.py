"""Commits through real pre-commit. `.ci/install` runs the hooks that build the program."""

import shutil

from scratch import SOURCE, Scratch, use_case


class Hooks(Scratch):
    def install(self, hook):
        hooks = self.home / "hooks"
        self.git("init", str(hooks))
        shutil.copy(SOURCE / ".pre-commit-hooks.yaml", hooks)
        self.git("-C", str(hooks), "add", "--all")
        self.git("-C", str(hooks), "commit", "-m", "Hooks")
        revision = self.git("-C", str(hooks), "rev-parse", "HEAD")
        config = f"repos:\n- repo: {hooks}\n  rev: '{revision}'\n  hooks: [id: {hook}]\n"
        self.commit(".pre-commit-config.yaml", config)
        self.assertEqual(self.run_in(["pre-commit", "install"]).returncode, 0)

    def try_commit(self):
        self.git("add", "--all")
        return self.run_in(["git", "commit", "-m", "Try"])

    def test_a_deletion_that_breaks_another_file_is_refused(self):
        self.install("reqlens-check-installed")
        self.write("spec/b.req", use_case(2))
        self.commit("spec/a.req", use_case(1) + "  Includes: UC-2\n")
        self.git("rm", "spec/b.req")
        done = self.try_commit()
        self.assertEqual(done.returncode, 1)
        self.assertIn("undefined-use-case", done.stdout)

    def test_an_edit_to_a_source_that_loses_a_plan_is_refused(self):
        self.install("reqlens-check-installed")
        self.write("docs/a.md", use_case(1))
        self.commit("project.req", "Project: P\n  Sources: docs\nPlan for UC-1:\n  Release: 1\n")
        self.write("docs/a.md", use_case(2))
        done = self.try_commit()
        self.assertEqual(done.returncode, 1)
        self.assertIn("unmatched-plan", done.stdout)

    def test_an_untidy_file_is_formatted_and_then_accepted(self):
        self.install("reqlens-fmt-installed")
        self.write("a.req", use_case(1).replace("    2.", "2."))
        self.assertEqual(self.try_commit().returncode, 1)
        self.assertEqual((self.folder / "a.req").read_text(), use_case(1))
        self.assertEqual(self.try_commit().returncode, 0)
