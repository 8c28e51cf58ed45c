"""Prints the licences of the crates that are built into the program."""

import json
import subprocess
import sys
from pathlib import Path

WORDS = ("LICEN", "COPY", "NOTICE")


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def main() -> None:
    tree = cargo("tree", "--edges", "normal,no-proc-macro", "--prefix", "none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()[1:]}
    for crate in json.loads(cargo("metadata", "--format-version", "1"))["packages"]:
        if (crate["name"], f"v{crate['version']}") not in used:
            continue
        heading = f"{crate['name']} {crate['version']} ({crate['license']})"
        parts = [f"{'=' * 80}\n{heading}\nSource: {crate['repository']}\n".encode()]
        folder = Path(crate["manifest_path"]).parent
        # The PDF reader's fonts and character maps have licences of their own.
        for file in sorted([*folder.iterdir(), *folder.glob("assets/*")]):
            if file.is_file() and any(word in file.name.upper() for word in WORDS):
                parts.append(file.read_bytes())
        sys.stdout.buffer.write(b"\n".join(parts) + b"\n")


if __name__ == "__main__":
    main()
