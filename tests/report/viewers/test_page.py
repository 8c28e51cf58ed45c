"""Chromium opens and prints the page, which must show the figures of `reqlens estimate`."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from projects import MIXED, Project, use_cases, with_actuals

QUIET = """--headless --disable-gpu --disable-quic --no-first-run --disable-sync
    --disable-background-networking --disable-component-update""".split()


def chromium(page, *flags):
    # Chromium refuses to start its sandbox as root, which is how CI containers run.
    sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
    profile = f"--user-data-dir={page.parent / 'profile'}"
    command = ["chromium", *QUIET, *sandbox, profile, *flags, page.as_uri()]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8", timeout=600)


def printed(page):
    """The text on paper, without the spaces that layout adds."""
    pdf = page.with_suffix(".pdf")
    chromium(page, f"--print-to-pdf={pdf}", "--no-pdf-header-footer")
    text = subprocess.check_output(["pdftotext", "-raw", pdf, "-"], encoding="utf-8")
    return re.sub(r"\s", "", text)


def shown(hours):
    return f"{hours:.0f}" if hours >= 9.95 else f"{hours:.1f}".removesuffix(".0")


class Page(unittest.TestCase):
    def project(self, text, history_rows=0):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        return Project(Path(scratch.name) / "project", text, history_rows)

    def assert_prints_estimate(self, project):
        text, estimate = printed(project.report("html")), project.estimate()
        total, low, high = (shown(estimate["hours"][key]) for key in ["estimate", "low", "high"])
        self.assertIn(f"{total}h80%range{low}–{high}", text)
        for entry in estimate["use_cases"] + estimate["work"]:
            hours, low, high = (shown(entry["hours"][key]) for key in ["estimate", "low", "high"])
            figures = f"{hours}hactual" if entry["done"] else f"{hours}h({low}–{high})"
            self.assertRegex(text, f"{entry['id']}.{{0,90}}{re.escape(figures)}")

    def test_three_use_cases_print(self):
        self.assert_prints_estimate(self.project(use_cases(3)))

    def test_three_hundred_use_cases_print_with_a_history_and_actuals(self):
        self.assert_prints_estimate(self.project(with_actuals(MIXED) + use_cases(300), 15))

    def test_users_text_stays_text_and_nothing_is_blocked(self):
        run = chromium(self.project(MIXED).report("html"), "--dump-dom", "--enable-logging=stderr")
        self.assertIn('<title>Clinic &lt;b&gt;&amp;&lt;/b&gt; "Sons": effort', run.stdout)
        self.assertIn("sends {{ 7 * 7 }} &lt;/span&gt;&lt;/svg&gt;&lt;iframe src=x&gt;", run.stdout)
        self.assertNotRegex(run.stdout, "<(script|img|iframe)")
        # A malformed SVG attribute and a breach of the content policy are both logged here.
        self.assertNotIn(":CONSOLE", run.stderr)
