"""Reads a JSON list of returns on standard input, and prints OpenTaxSolver's Form 1040 line 16 for each."""

import json
import sys

from tenforty.core import evaluate_form  # type: ignore[import-not-found,unused-ignore]

STATUSES = {
    "single": "Single",
    "joint": "Married/Joint",
    "separate": "Married/Sep",
    "head": "Head_of_House",
    "surviving": "Widow(er)",
}


def line16(year: int, status: str, wages: str, dividends: str) -> float:
    entries = {"Status": STATUSES[status], "L1a": wages, "L3a": dividends, "L3b": dividends}
    return float(evaluate_form(year, federal_form_values=entries)["federal"]["L16"])


json.dump([line16(**facts) for facts in json.load(sys.stdin)], sys.stdout)
