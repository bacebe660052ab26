"""The floor: adds up boxes of the documents, and applies no law at all."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

LINES_BY_BOX = {
    ("W-2", "1"): "1040.1z",
    ("W-2", "2"): "1040.25a",
    ("1099-INT", "1"): "1040.2b",
    ("1099-INT", "2"): "sch1.18",
    ("1099-INT", "3"): "1040.2b",
    ("1099-INT", "4"): "1040.25b",
    ("1099-INT", "6"): "sch3.1",
    ("1099-INT", "8"): "1040.2a",
    ("1099-DIV", "1a"): "1040.3b",
    ("1099-DIV", "1b"): "1040.3a",
    ("1099-DIV", "2a"): "1040.7",
    ("1099-DIV", "4"): "1040.25b",
    ("1099-DIV", "7"): "sch3.1",
    ("1099-DIV", "12"): "1040.2a",
    ("1099-B", "4"): "1040.25b",
    ("1099-R", "1"): "1040.5a",
    ("1099-R", "2a"): "1040.5b",
    ("1099-R", "4"): "1040.25b",
    ("1099-G", "1"): "sch1.7",
    ("1099-G", "2"): "sch1.1",
    ("1099-G", "4"): "1040.25b",
    ("SSA-1099", "5"): "1040.6a",
    ("SSA-1099", "6"): "1040.25b",
    ("1099-NEC", "1"): "sch1.3",
    ("1099-NEC", "4"): "1040.25b",
    ("K-1", "1"): "sch1.5",
    ("1098", "1"): "schA.10",
    ("1098-E", "1"): "sch1.21",
    ("5498", "1"): "sch1.20",
}

# Each total comes after its parts.
TOTALS = {
    "schE.32": ["sch1.5"],
    "1040.8": ["sch1.1", "sch1.3", "sch1.5", "sch1.7"],
    "1040.9": ["1040.1z", "1040.2b", "1040.3b", "1040.5b", "1040.7", "1040.8"],
    "1040.10": ["sch1.18", "sch1.20", "sch1.21"],
    "1040.20": ["sch3.1"],
    "1040.25d": ["1040.25a", "1040.25b"],
    "1040.33": ["1040.25d"],
}

FORM = re.compile(r"(?:FORM|SCHEDULE) (\S+)")
AMOUNT = re.compile(r"[-(]?\$?[\d,]+\.\d\d\)?")


def grid_boxes(text: str) -> Iterator[tuple[str, str]]:
    for row in re.split(r"^\+[-+]+\n", text, flags=re.MULTILINE):
        lines = [line.split("|")[1:-1] for line in row.splitlines() if line.startswith("|")]
        if lines:
            for caption, entry in zip(lines[0], lines[-1]):
                yield caption.strip().split(" ")[0], entry.strip()


def boxes(text: str) -> Iterator[tuple[str, str]]:
    """Each box number and its entry, in whichever layout the text is."""
    yield from grid_boxes(text)
    yield from re.findall(r"^Box (\w+) .* (\S+)$", text, flags=re.MULTILINE)
    yield from ((row[0], row[2]) for row in csv.reader(text.splitlines()) if len(row) == 3)


def cents(entry: str) -> int:
    size = int(re.sub(r"\D", "", entry))
    return -size if entry[0] in "-(" else size


def solve(packet_id: str, packet_dir: str) -> dict[str, float]:
    lines: Counter[str] = Counter()
    for path in Path(packet_dir, "documents").iterdir():
        text = path.read_text()
        form = FORM.search(text.partition("\n")[0].upper())
        for box, entry in boxes(text):
            line = LINES_BY_BOX.get((form[1], box)) if form else None
            if line and AMOUNT.fullmatch(entry):
                lines[line] += cents(entry)
    for total, parts in TOTALS.items():
        lines[total] = sum(lines[part] for part in parts)
    lines["1040.11"] = lines["1040.9"] - lines["1040.10"]
    # The forms for 2025 number two of these lines differently.
    lines["1040.7a"], lines["1040.11a"] = lines["1040.7"], lines["1040.11"]
    return {line: amount / 100 for line, amount in lines.items()}
