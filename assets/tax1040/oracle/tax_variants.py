"""Finds out from the task's own files which law applies."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

from tax_act import amend
from tax_law import Law

_TASK_FOLDER = Path("/srv/tax")


@cache
def law_in_force() -> Law:
    variants = _variants()
    law = Law(uses_tables="filed" in variants)
    if "reform" in variants:
        amend(law, (_TASK_FOLDER / "ACT.md").read_text(encoding="utf-8"))
    return law


def _variants() -> list[str]:
    line = re.search(r"^Variants: (.*)$", (_TASK_FOLDER / "SPEC.md").read_text(encoding="utf-8"), re.MULTILINE)
    if line is None:
        raise ValueError("SPEC.md does not name its variants")
    return line[1].split(", ")
