"""Times `reqlens check` beside TRLC and StrictDoc, on the same words in each tool's format.

    cargo bench --bench write_corpus -- FOLDER 10000
    REQLENS_BIN=target/release/reqlens python benches/requirement_tools.py FOLDER

It needs `trlc` and `strictdoc` on the path. Each use case becomes one requirement.
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
import time
from pathlib import Path

TRLC_MODEL = "package Spec\ntype Use_Case {\n  title String\n  text String\n}\n"

UseCase = tuple[str, str, str]


def use_cases(file: Path) -> list[UseCase]:
    """Each one's number, title and text."""
    return re.findall(r"Use case UC-(\d+): (.*)\n((?: .*\n)+)", file.read_text())


def as_trlc(found: list[UseCase]) -> str:
    record = "Use_Case UC_{} {{\n  title = \"{}\"\n  text = '''\n{}  '''\n}}\n"
    return "package Spec\n" + "".join(record.format(*one) for one in found)


def as_strictdoc(found: list[UseCase]) -> str:
    record = "\n[REQUIREMENT]\nUID: UC-{}\nTITLE: {}\nSTATEMENT: >>>\n{}<<<\n"
    return "[DOCUMENT]\nTITLE: Part\n" + "".join(record.format(*one) for one in found)


def seconds(folder: Path, *command: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main(folder: Path) -> None:
    trlc, strictdoc = folder / "trlc", folder / "strictdoc"
    trlc.mkdir()
    strictdoc.mkdir()
    (trlc / "spec.rsl").write_text(TRLC_MODEL)
    for file in (folder / "req").glob("part-*.req"):
        found = use_cases(file)
        (trlc / f"{file.stem}.trlc").write_text(as_trlc(found))
        (strictdoc / f"{file.stem}.sdoc").write_text(as_strictdoc(found))
    reqlens = str(Path(os.environ["REQLENS_BIN"]).resolve())
    for where, *command in [
        (folder / "req", reqlens, "check"),
        (trlc, "trlc", "."),
        (strictdoc, "strictdoc", "export", "--formats=sdoc", "."),
    ]:
        print(f"| {Path(command[0]).name} | {seconds(where, *command):.2f} s |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
