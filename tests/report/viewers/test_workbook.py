"""LibreOffice calculates the workbook, and must get the figures of `reqlens estimate`."""

import math
import tempfile
import unittest
from pathlib import Path

from projects import MIXED, Project, use_cases, with_actuals, with_setting
from spreadsheet import Workbook, calculate

STARTED = (
    MIXED.replace("Sign in\n", "Sign in\n  Status: in progress\n  Actual: 20 h\n")
    .replace("Send reminders\n", "Send reminders\n  Status: in progress\n  Actual: 300 h\n")
    .replace("the diary\n", "the diary\n  Status: in progress\n  Actual: 70 h\n")
)
BY_RELEASE = MIXED.replace("Release: 2.0", "Release: R2") + (
    "\nWork W-5: Write the manual\n  Effort: 5-15%\n  Release: r2\n"
)

PROJECTS = {
    "started": (STARTED, 0),
    "by_release": (BY_RELEASE, 0),
    "mixed": (MIXED, 0),
    "plain": (use_cases(3), 0),
    "work_only": ("Work W-1: Tidy up\n  Effort: 8 h\n", 0),
    "finished": (use_cases(3, finished=3), 0),
    "usp": (with_setting("Size basis: usp"), 0),
    "steps": (with_setting("Count transactions as: steps"), 0),
    "rate": (with_setting("Rate: 20 h per UCP"), 0),
    "rate_range": (with_setting("Rate: 3-6 h per USP"), 0),
    "model": (with_setting("Model: karner"), 0),
    "actuals": (with_actuals(MIXED), 0),
    "rate_and_actuals": (with_actuals(with_setting("Rate: 20 h per UCP")), 0),
    "short_history": (MIXED, 4),
    "long_history": (with_actuals(MIXED), 15),
    "large": (MIXED + use_cases(300, finished=60), 0),
}

# What is typed into the workbook of MIXED, and the specification that says the same.
EDITS = {
    "rating": ({("Driver_rating", 10): 1}, MIXED.replace("security: 5", "security: 1")),
    "usp_rating": ({("Driver_rating", 16): 5}, MIXED.replace("input: 1", "input: 5")),
    "typed_rate": ({("Stated_rate", 0): 28}, with_setting("Rate: 28 h per UCP")),
    "typed_usp_rate": (
        {("Stated_rate", 0): 5, ("Rate_per", 0): "USP"},
        with_setting("Rate: 5 h per USP"),
    ),
    "basis": ({("Basis", 0): "UCP"}, with_setting("Size basis: ucp")),
    "count": ({("Case_transactions", 4): 2}, MIXED.replace("Transactions: 9", "Transactions: 2")),
    "kind": ({("Cast_kind", 1): "person"}, MIXED.replace("Kind: api", "Kind: person")),
    "team": ({("Team", 0): 5}, MIXED.replace("Team: 2", "Team: 5")),
}
DOUBLED = {("Transactions_weight", entry): weight for entry, weight in enumerate([10, 20, 30])}


class Recalculation(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        folder = Path(scratch.name)
        projects = {name: Project(folder / name, *source) for name, source in PROJECTS.items()}
        cls.written = {name: Workbook(it.report("xlsx")) for name, it in projects.items()}
        for name, workbook in cls.written.items():
            workbook.save_uncalculated(folder / f"{name}.xlsx", {})
        for name, (inputs, text) in {**EDITS, "doubled": (DOUBLED, MIXED)}.items():
            projects[name] = Project(folder / name, text)
            mixed = cls.written["mixed"]
            inputs = {mixed.place(*cell): value for cell, value in inputs.items()}
            mixed.save_uncalculated(folder / f"{name}.xlsx", inputs)
        cls.expected = {name: project.estimate() for name, project in projects.items()}
        cls.calculated = calculate(sorted(folder.glob("*.xlsx")), folder / "calculated")

    def assert_same(self, found, expected, what):
        if isinstance(expected, str) or isinstance(found, str):
            self.assertEqual(found, expected, what)
        else:
            near = math.isclose(found, expected, rel_tol=1e-9, abs_tol=1e-7)
            self.assertTrue(near, f"{what} is {found}, not {expected}")

    def assert_figures(self, workbook, estimate):
        hours, ucp, usp = estimate["hours"], estimate["ucp"], estimate["usp"]
        figures = {
            "Hours": hours["estimate"],
            "Hours_low": hours["low"],
            "Hours_high": hours["high"],
            "Cost": estimate["cost"]["estimate"] if estimate["cost"] else "–",
            "Months": estimate["months"]["estimate"],
            "Budget_chance": estimate["budget"]["chance"] / 100 if estimate["budget"] else "–",
            "Drivers": estimate["drivers"],
            "Calibration": estimate["calibration"]["factor"],
            "UCP_actors": ucp["actors"],
            "UCP_TCF": ucp["tcf"],
            "UCP_ECF": ucp["ecf"],
            "USP_FTA": usp["fta"],
            "USP_FAA": usp["faa"],
        }
        for size in ["crisp", "fuzzy", "adjusted_crisp", "adjusted_fuzzy"]:
            figures |= {f"UCP_{size}": ucp[size], f"USP_{size}": usp[size]}
        for name, expected in figures.items():
            self.assert_same(workbook.named(name), expected, name)
        self.assert_rows(workbook, "Use cases", "NOP", estimate["use_cases"])
        self.assert_rows(workbook, "Work", "IJK", estimate["work"])

    def assert_rows(self, workbook, sheet, columns, entries):
        cells = workbook.cells
        rows = {text: at[1:] for (name, at), text in cells.items() if (name, at[0]) == (sheet, "A")}
        for entry in entries:
            for column, key in zip(columns, ["estimate", "low", "high"], strict=True):
                found = cells[sheet, column + rows[entry["id"]]]
                self.assert_same(found, entry["hours"][key], f"{key} of {entry['id']}")

    def test_formulas_give_the_estimate(self):
        for name in PROJECTS:
            with self.subTest(name):
                self.assert_figures(self.calculated[name], self.expected[name])

    def test_the_projects_cover_each_way_to_calibrate(self):
        sources = {self.expected[name]["calibration"]["source"] for name in PROJECTS}
        self.assertEqual(sources, {"uncalibrated", "rate", "history", "model", "actuals"})
        self.assertNotAlmostEqual(self.written["large"].cells["Use cases", "K5"], 1)

    def test_every_stored_result_is_what_its_formula_gives(self):
        for name, written in self.written.items():
            with self.subTest(name):
                self.assertGreater(len(written.formulas), 200)
                self.assertEqual(self.calculated[name].formulas, written.formulas)
                for place in written.formulas:
                    self.assert_same(
                        self.calculated[name].cells[place], written.cells[place], place
                    )

    def test_a_changed_input_gives_the_changed_estimate(self):
        for name in EDITS:
            with self.subTest(name):
                self.assertNotEqual(self.expected[name]["months"], self.expected["mixed"]["months"])
                self.assert_figures(self.calculated[name], self.expected[name])

    def test_doubled_weights_double_crisp_and_fuzzy_points(self):
        for name in ["Case_UCP_crisp", "Case_UCP_fuzzy"]:
            doubled = self.calculated["doubled"].named(name)
            self.assert_same(doubled, 2 * self.written["mixed"].named(name), name)

    def test_users_text_stays_text(self):
        workbook = self.calculated["mixed"]
        title = '=1+1 <script>document.title="run"</script>'
        self.assertEqual(workbook.cells["Use cases", "B6"], title)
        self.assertEqual(workbook.cells["Use cases", "C6"], '@SUM(A1) "><i>')
        self.assertNotIn(("Use cases", "B6"), workbook.formulas)
