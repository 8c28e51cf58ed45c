"""Runs the script of the GitLab example."""

import json

import yaml
from scratch import SOURCE, Scratch, use_case

JOB = yaml.safe_load((SOURCE / "examples/ci/gitlab-ci.yml").read_text())["requirements"]


class GitLab(Scratch):
    def job(self, **variables):
        script = "\n".join(JOB["script"])
        return self.run_in(["bash", "-e", "-c", script], JOB["variables"] | variables).returncode

    def test_a_merge_request_gets_both_reports_and_the_gate(self):
        merge = {
            "CI_MERGE_REQUEST_DIFF_BASE_SHA": self.open_pull_request(),
            "CI_MERGE_REQUEST_TARGET_BRANCH_SHA": self.git("rev-parse", "origin/main"),
        }
        self.assertEqual([self.job(**merge), self.job(MAX_INCREASE="30h", **merge)], [0, 1])
        self.assertIn("(+33 h,", (self.folder / JOB["artifacts"]["paths"][0]).read_text())

    def test_a_base_that_is_gone_fails_and_leaves_no_empty_report(self):
        self.open_pull_request()
        self.assertEqual(self.job(CI_MERGE_REQUEST_DIFF_BASE_SHA="1" * 40), 2)
        self.assertIn("could not compare", (self.folder / "effort.md").read_text())

    def test_it_builds_outside_the_callers_folder(self):
        self.fake("cargo", "pwd")
        script = "\n".join(JOB["before_script"])
        self.assertEqual(self.run_in(["bash", "-e", "-c", script]).stdout, "/\n")

    def test_the_main_branch_is_only_checked(self):
        self.commit("a.req", use_case(1) + use_case(1))
        self.assertEqual(self.job(), 1)
        report = json.loads((self.folder / JOB["artifacts"]["reports"]["codequality"]).read_text())
        self.assertIn("duplicate-id", [issue["check_name"] for issue in report])
