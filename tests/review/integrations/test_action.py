"""What the action compares, and what it reports."""

from comments import BOT, PERSON
from runner import Runner
from scratch import HOURS, use_case


class Action(Runner):
    def expected_comment(self):
        return (
            f"<!-- reqlens: default -->\n{self.summary}\nThese figures are for {self.proposed}.\n"
        )

    def clone_main(self, *options):
        """Checks out only the main branch, in the folder `clone`."""
        self.git("branch", "--force", "main", "origin/main")
        self.git(
            "clone", "--single-branch", "--branch=main", *options, f"file://{self.folder}", "clone"
        )

    def test_it_bills_only_the_pull_request_and_keeps_one_comment(self):
        self.assertEqual(self.act(paths="my spec\n"), 0, self.log)
        self.assertAlmostEqual(float(self.outputs["delta"]), HOURS)
        self.assertIn("| +33 h | added | UC-2 Goal 2 |", self.summary)
        self.assertEqual(self.bodies(), [self.expected_comment()])
        self.commit("my spec/b.req", "")
        self.assertEqual(self.act(), 0, self.log)
        self.assertIn("no change", self.summary)
        self.assertEqual(self.bodies(), [self.expected_comment()])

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

    def test_a_source_is_priced_and_annotated(self):
        self.commit("my spec/project.req", "Project: Shop\n  Sources: ../docs\n")
        self.commit("docs/a.md", "# Orders\n\n" + use_case(7).replace("answers", "says TBD"))
        self.assertEqual(self.act(paths="my spec", max_increase="40h"), 1, self.log)
        self.assertIn("| +33 h | added | UC-7 Goal 7 |", self.summary)
        self.assertIn("(placeholder-text),file=docs/a.md,line=7,", self.log)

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
        self.assertIn("::notice title=reqlens::This is the first push", self.log)

    def test_a_force_push_is_compared_with_what_it_replaced_or_else_only_checked(self):
        self.event = {
            "before": self.git("rev-parse", "HEAD"),
            "repository": {"default_branch": "main"},
        }
        self.clone_main()
        self.assertEqual(self.act(working_directory="clone"), 0, self.log)
        self.assertAlmostEqual(float(self.outputs["delta"]), -HOURS)
        self.event["before"] = "1" * 40
        self.assertEqual((self.act(working_directory="clone"), self.summary), (0, ""))
        self.assertIn("is gone, so the push is only checked", self.log)

    def test_a_pull_request_is_priced_where_only_its_base_is_checked_out(self):
        self.clone_main()
        self.assertEqual(self.act(working_directory="clone", max_increase="30h"), 1, self.log)
        self.assertAlmostEqual(float(self.outputs["delta"]), HOURS)
        self.assertFalse((self.folder / "clone/my spec/b.req").exists())
        self.event["pull_request"]["head"]["sha"] = "1" * 40
        self.assertEqual(self.act(working_directory="clone"), 2)
        self.assertIn("could not compare", self.bodies()[0])

    def test_a_merged_pull_request_keeps_its_figure(self):
        self.event["pull_request"]["base"]["sha"] = self.git("rev-parse", "origin/main")
        self.event["pull_request"]["merged"] = True
        self.git("update-ref", "refs/remotes/origin/main", "HEAD")
        self.assertEqual(self.act(), 0, self.log)
        self.assertAlmostEqual(float(self.outputs["delta"]), HOURS)

    def test_an_overrun_is_in_delta_and_not_in_scope(self):
        self.commit("my spec/a.req", use_case(1) + "  Status: done\n  Actual: 300 h\n")
        self.assertEqual(self.act(max_increase="40h"), 0, self.log)
        self.assertAlmostEqual(float(self.outputs["scope"]), HOURS)
        self.assertGreater(float(self.outputs["delta"]), 250)
