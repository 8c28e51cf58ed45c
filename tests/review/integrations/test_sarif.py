"""Holds `check --format sarif` against the published schema."""

import json
import os
from pathlib import Path

from jsonschema import Draft7Validator, FormatChecker
from scratch import Scratch, use_case


class Sarif(Scratch):
    def test_logs_with_and_without_results_are_valid(self):
        schema = json.loads(Path(os.environ["SARIF_SCHEMA"]).read_text())
        validator = Draft7Validator(schema, format_checker=FormatChecker())
        faulty = "Stray\n" + 2 * use_case(1) + "  Includes: [😀] {0}\n  Share:\n  - a\n  - b\n"
        for text in [use_case(1), faulty]:
            self.write("my spec/ä #1.req", text)
            log = json.loads(self.run_in(["sh", "-c", "reqlens check --format sarif 2>log"]).stdout)
            self.assertEqual([error.message for error in validator.iter_errors(log)], [])
        log["runs"][0]["results"][0]["level"] = "hint"
        self.assertFalse(validator.is_valid(log), "the schema can fail")
