"""What the action does when GitHub refuses or fails."""

import time

from comments import BOT
from runner import Runner

OLD = "<!-- reqlens: default -->\n+999 h"


class Failures(Runner):
    def pauses(self):
        log = self.home / "pauses"
        return [int(line) for line in log.read_text().split()] if log.exists() else []

    def test_failures_that_may_pass_are_retried_after_the_time_that_github_asks_for(self):
        self.api.add(BOT, OLD)
        self.api.faults = [
            ("GET", 403, {}, "You have exceeded a secondary rate limit"),
            ("GET", None, {}, "The connection is dropped"),
            ("PATCH", 429, {"Retry-After": "17"}, ""),
        ]
        self.assertEqual(self.act(), 0, self.log)
        self.assertEqual(self.pauses(), [60, 4, 17])
        self.assertEqual(["UC-2" in body for body in self.bodies()], [True])
        self.assertNotIn("::warning", self.log)

    def test_a_retry_adds_no_second_comment(self):
        self.api.faults = [("POST", 504, {}, ""), ("GET", 502, {}, "")]
        self.act(token="personal")
        self.assertEqual((len(self.bodies()), self.pauses()), (1, [2, 4]))

    def test_a_lasting_failure_gives_its_status_and_says_that_the_comment_is_old(self):
        self.api.add(BOT, OLD)
        self.api.faults = [("PATCH", 503, {}, "Service unavailable")] * 9
        self.assertEqual(self.act(), 0, self.log)
        self.assertRegex(self.log, r"::warning .* 503 \(Service unavailable\).* is out of date")
        self.assertIn("is out of date", self.summary)
        self.assertNotIn("pull-requests: write", self.log)

    def test_neither_a_bad_token_nor_a_long_rate_limit_is_waited_for(self):
        self.act(token="expired")
        self.assertIn("status 401", self.log)
        limit = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(int(time.time()) + 3000)}
        self.api.faults = [("GET", 403, limit, "API rate limit exceeded")]
        self.act()
        self.assertIn("status 403 (API rate limit exceeded)", self.log)
        self.assertNotIn("pull-requests: write", self.log)
        self.assertEqual(self.pauses(), [])

    def test_an_old_figure_is_withdrawn_when_the_new_text_is_refused(self):
        self.api.add(BOT, OLD)
        self.api.faults = [("PATCH", 422, {}, "Validation Failed")]
        self.act()
        self.assertIn("status 422", self.log)
        self.assertIn(f"no figures here for {self.proposed}", self.bodies()[0])
