"""Reads the three layouts (boxed grid, dotted statement, CSV export) into one shape."""

from __future__ import annotations

import csv
import re
from dataclasses import dataclass

Row = dict[str, str]

_BOX_CAPTION = re.compile(r"(\d+[a-z]?|[A-Za-z]) (.*)")
_DOTTED_LINE = re.compile(r"(?:Box (\S+))? +(.*?) \.{2,}(?: (.*))?")
_SPACED_CELL = re.compile(r"\S+(?: \S+)*")


@dataclass(frozen=True)
class Field:
    box: str
    label: str
    value: str


@dataclass(frozen=True)
class Page:
    heading: str
    fields: list[Field]
    rows: list[Row]


def read_page(text: str) -> Page:
    blocks = [block.splitlines() for block in text.strip().split("\n\n") if not block.startswith("Note:")]
    if text.startswith("#"):
        return _read_export(blocks)
    if any(line.startswith("+-") for line in blocks[0]):
        return _read_grid(blocks)
    return _read_statement(blocks)


def _as_rows(table: list[list[str]]) -> list[Row]:
    return [dict(zip(table[0], cells)) for cells in table[1:]]


def _read_export(blocks: list[list[str]]) -> Page:
    heading = [line for line in blocks[0] if line.startswith("#")]
    fields = [Field(*cells) for cells in csv.reader(blocks[0][len(heading) + 1 :])]
    rows = [row for block in blocks[1:] for row in _as_rows(list(csv.reader(block)))]
    return Page("\n".join(heading), fields, rows)


def _read_grid(blocks: list[list[str]]) -> Page:
    heading = [line for line in blocks[0] if not line.startswith(("+", "|"))]
    fields: list[Field] = []
    band: list[list[str]] = []
    for line in blocks[0]:
        if line.startswith("|"):
            band.append(_grid_cells(line))
        else:
            fields += [_grid_field(cell) for cell in zip(*band) if any(cell)]
            band = []
    rows: list[Row] = []
    for block in blocks[1:]:
        rows += _as_rows([_grid_cells(line) for line in block if line.startswith("|")])
    return Page("\n".join(heading), fields, rows)


def _grid_cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.split("|")[1:-1]]


def _grid_field(cell: tuple[str, ...]) -> Field:
    """A cell has its caption on top, wrapped if long, and its value on the last line."""
    caption = " ".join(cell[:-1]).strip()
    numbered = _BOX_CAPTION.fullmatch(caption)
    if numbered:
        return Field(numbered[1], numbered[2], cell[-1])
    return Field("", caption, cell[-1])


def _read_statement(blocks: list[list[str]]) -> Page:
    rule = next(index for index, line in enumerate(blocks[0]) if line.startswith("=="))
    fields = [_party_field(line) for line in blocks[0][rule + 1 :]]
    rows: list[Row] = []
    for block in blocks[1:]:
        if _DOTTED_LINE.fullmatch(block[0]):
            fields += [_dotted_field(line) for line in block]
        else:
            rows += _spaced_rows(block)
    return Page("\n".join(blocks[0][:rule]), fields, rows)


def _spaced_rows(block: list[str]) -> list[Row]:
    """A cell may be blank, or aligned to either side, so its column is the last that starts before it ends."""
    columns = list(_SPACED_CELL.finditer(block[0]))
    rows = []
    for line in block[1:]:
        row = {column[0]: "" for column in columns}
        for cell in _SPACED_CELL.finditer(line):
            row[next(column[0] for column in reversed(columns) if column.start() < cell.end())] = cell[0]
        rows.append(row)
    return rows


def _party_field(line: str) -> Field:
    label, _, value = line.partition(":")
    return Field("", label, value.strip())


def _dotted_field(line: str) -> Field:
    match = _DOTTED_LINE.fullmatch(line.rstrip())
    if match is None:
        raise ValueError(f"unreadable line: {line!r}")
    return Field(match[1] or "", match[2], match[3] or "")
