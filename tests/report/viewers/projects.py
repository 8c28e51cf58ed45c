"""Projects to report on, and the binary that does it."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

MIXED = (Path(__file__).parent.parent / "mixed.req").read_text(encoding="utf-8")


def with_setting(line: str, text: str = MIXED) -> str:
    return text.replace("  Team: 2\n", f"  Team: 2\n  {line}\n")


def with_actuals(text: str) -> str:
    for title, hours in [("Sign in", 95), ("Export the invoices", 260), ("Train the staff", 20)]:
        text = text.replace(f"{title}\n", f"{title}\n  Actual: {hours} h\n")
    return text


def use_cases(count: int, finished: int = 0) -> str:
    """Finished ones take far longer for each exception than the published weights say."""
    text = ""
    for number in range(1, count + 1):
        text += f"\nUse case UC-{100 + number}: Handle case {number}\n"
        text += f"  Actors: Clerk {'ABCDE'[number % 5]}, Insurer\n  Release: {number % 3}.0\n"
        text += f"  Includes: UC-{100 + number // 7}\n" if number % 7 == 0 else ""
        text += f"  Actual: {20 + 90 * (number % 4)} h\n" if number <= finished else ""
        text += "  Main scenario:\n"
        for step in range(1, 3 + number * 7 % 23):
            text += f"    {step}. The {'user' if step % 2 else 'system'} checks the invoice.\n"
        text += "  Exceptions:\n" if number % 4 else ""
        for letter in "abc"[: number % 4]:
            text += f"    2{letter}. Check {letter} fails.\n      2{letter}1. The system says so.\n"
    return text


def history(rows: int) -> str:
    lines = [f"Secret {n},{(40 + 9 * n) * (14 + n % 5)},{40 + 9 * n},{n % 6}" for n in range(rows)]
    return "\n".join(["project,actual_hours,ucp_fuzzy,security", *lines, ""])


class Project:
    def __init__(self, folder: Path, text: str, history_rows: int = 0) -> None:
        self.folder = folder
        folder.mkdir()
        if history_rows:
            (folder / "past.csv").write_text(history(history_rows), encoding="utf-8")
            text = with_setting("History: past.csv", text)
        (folder / "project.req").write_text(text, encoding="utf-8")

    def run(self, *args: str) -> str:
        command = [os.environ["REQLENS_BIN"], *args]
        run = subprocess.run(command, cwd=self.folder, capture_output=True, check=False)
        assert run.returncode == 0, (run.stdout + run.stderr).decode()
        return run.stdout.decode()

    def estimate(self) -> Any:
        return json.loads(self.run("estimate", "--format", "json"))["projects"][0]

    def report(self, extension: str) -> Path:
        out = self.folder / f"{self.folder.name}.{extension}"
        self.run("report", "--out", str(out))
        return out
