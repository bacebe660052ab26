"""Finds out from the task's own files which law applies."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

from tax_act import amend
from tax_law import Law
from tax_money import Arithmetic

_TASK_FOLDER = Path("/srv/tax")


@cache
def law_in_force() -> Law:
    variants = _stated_in_spec(r"^Variants: (.*)$").split(", ")
    year = int(_stated_in_spec(r"\btax year (\d{4})\b"))
    law = Law(year, uses_tables="filed" in variants, arithmetic=Arithmetic(is_rounded="rounded" in variants))
    if "reform" in variants:
        amend(law, (_TASK_FOLDER / "ACT.md").read_text(encoding="utf-8"))
    return law


def _stated_in_spec(pattern: str) -> str:
    found = re.search(pattern, (_TASK_FOLDER / "SPEC.md").read_text(encoding="utf-8"), re.MULTILINE)
    if found is None:
        raise ValueError(f"SPEC.md has nothing like {pattern!r}")
    return found[1]
