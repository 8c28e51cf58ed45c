"""Reads a workbook's cells, and has LibreOffice calculate them afresh."""

import re
import subprocess
import zipfile
from pathlib import Path
from xml.etree import ElementTree

MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
Place = tuple[str, str]
"""A sheet's name, and a cell's address."""


class Workbook:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.cells: dict[Place, str | float] = {}
        self.formulas: set[Place] = set()
        with zipfile.ZipFile(path) as archive:
            self.parts = {name: archive.read(name) for name in archive.namelist()}
        book = ElementTree.fromstring(self.parts["xl/workbook.xml"])
        self.names = {it.get("name"): it.text or "" for it in book.iter(f"{MAIN}definedName")}
        self.sheets = {
            f"xl/worksheets/sheet{number}.xml": sheet.attrib["name"]
            for number, sheet in enumerate(book.iter(f"{MAIN}sheet"), 1)
        }
        shared = ElementTree.fromstring(self.parts["xl/sharedStrings.xml"])
        strings = ["".join(string.itertext()) for string in shared]
        for part, sheet_name in self.sheets.items():
            for cell in ElementTree.fromstring(self.parts[part]).iter(f"{MAIN}c"):
                place, value = (sheet_name, cell.attrib["r"]), cell.findtext(f"{MAIN}v")
                if cell.find(f"{MAIN}f") is not None:
                    self.formulas.add(place)
                if value and cell.get("t") == "s":
                    self.cells[place] = strings[int(value)]
                elif value:
                    self.cells[place] = value if cell.get("t") in ("str", "e") else float(value)

    def place(self, name: str, entry: int = 0) -> Place:
        """The cell with this name, or an entry of the column with it."""
        sheet, column, row = self.names[name].split(":")[0].split("$")
        return sheet.strip("'!"), f"{column}{int(row) + entry}"

    def named(self, name: str, entry: int = 0) -> str | float:
        return self.cells[self.place(name, entry)]

    def save_uncalculated(self, path: Path, inputs: dict[Place, str | float]) -> None:
        """A copy with other inputs and with no stored result, which must be calculated."""
        with zipfile.ZipFile(path, "w") as archive:
            for part, content in self.parts.items():
                if part in self.sheets:
                    xml = re.sub(r"</f><v>[^<]*</v>", "</f>", content.decode())
                    for (sheet, address), value in inputs.items():
                        xml = with_cell(xml, address, value) if sheet == self.sheets[part] else xml
                    content = xml.encode()
                archive.writestr(part, content)


def with_cell(xml: str, address: str, value: str | float) -> str:
    if isinstance(value, str):
        cell = f'<c r="{address}" t="inlineStr"><is><t>{value}</t></is></c>'
    else:
        cell = f'<c r="{address}"><v>{value}</v></c>'
    xml, found = re.subn(rf'<c r="{address}"[^>]*?(/>|>(<v>[^<]*</v>)?</c>)', cell, xml)
    assert found == 1, f"{address} is no input"
    return xml


def calculate(paths: list[Path], folder: Path) -> dict[str, Workbook]:
    """One run for all, since LibreOffice is slow to start."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", str(folder)]
    subprocess.run([*command, *map(str, paths)], check=True, capture_output=True, timeout=600)
    return {path.stem: Workbook(folder / path.name) for path in paths}
