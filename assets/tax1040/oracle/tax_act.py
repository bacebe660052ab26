"""Applies the amendments of ACT.md to the law."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import Any

from tax_documents import parse_amount
from tax_household import Status
from tax_law import Law
from tax_money import percent

# Where a figure is kept: a table of the law, and its key or index there.
_Place = tuple[Any, Any]

_CLAUSE = re.compile(r"\([a-z]+\) (.*)")
_AMENDMENT = re.compile(
    r"The (?P<figure>.+) is (?:(?P<direction>increased|reduced) by )?"
    r"(?:(?P<dollars>\$[\d,]+)|(?P<rate>[\d.]+) percent(?:age points?)?)\."
)
_NAMES_AN_AMOUNT = re.compile(r"\$\d|\d ?(%|percent)")

_FILERS = {
    Status.SINGLE: "a single filer",
    Status.JOINT: "a joint return",
    Status.SEPARATE: "a separate return",
    Status.HEAD: "a head of household",
    Status.SURVIVOR: "a surviving spouse",
}
_FAMILY_SIZES = ("no child", "one child", "two children", "three or more children")


def amend(law: Law, act: str) -> None:
    places = {**_single_figures(law), **_listed_figures(law), **_figures_by_status(law)}
    for sentence in _amending_sentences(act):
        amendment = _AMENDMENT.fullmatch(sentence)
        if amendment is None or amendment["figure"] not in places:
            raise ValueError(f"unknown amendment: {sentence!r}")
        table, key = places[amendment["figure"]]
        table[key] = _amended(table[key], amendment)


def _amending_sentences(act: str) -> list[str]:
    """The lettered clauses. The prose around them only explains, unless it names an amount."""
    sentences = []
    section = ""
    for line in act.splitlines():
        clause = _CLAUSE.fullmatch(line)
        if line.startswith("#"):
            section = line
        elif clause and not section.endswith("General rules"):
            sentences.append(clause[1])
        elif _NAMES_AN_AMOUNT.search(line):
            sentences.append(line)
    return sentences


def _amended(old: Fraction, amendment: re.Match[str]) -> Fraction:
    amount = parse_amount(amendment["dollars"]) if amendment["dollars"] else percent(amendment["rate"])
    if amendment["direction"] == "increased":
        return old + amount
    if amendment["direction"] == "reduced":
        return old - amount
    return amount


def _single_figures(law: Law) -> dict[str, _Place]:
    attributes = {
        "child tax credit per child": "child_credit",
        "credit per other dependent": "other_dependent_credit",
        "limit per child on the additional child tax credit": "child_refundable_limit",
        "phase-in rate of the additional child tax credit": "child_refundable_rate",
        "floor on medical expenses": "medical_floor",
        "rate of the net investment income tax": "investment_tax_rate",
        "rate of the qualified business income deduction": "qbi_rate",
    }
    return {figure: (vars(law), attribute) for figure, attribute in attributes.items()}


def _listed_figures(law: Law) -> dict[str, _Place]:
    places: dict[str, _Place] = {}
    for index in range(len(law.rates)):
        places[f"rate of income tax in bracket {index + 1}"] = (law.rates, index)
    for index in range(len(law.gain_rates)):
        places[f"rate of tax in capital gain bracket {index + 1}"] = (law.gain_rates, index)
    for index, family_size in enumerate(_FAMILY_SIZES):
        places[f"maximum earned income credit with {family_size}"] = (law.eic_maximums, index)
    return places


def _figures_by_status(law: Law) -> dict[str, _Place]:
    tables = {
        "basic standard deduction": law.standard_deduction,
        "additional standard deduction": law.aged_or_blind_addition,
        "base amount of Social Security taxation": law.benefits_base,
        "adjusted base amount of Social Security taxation": law.benefits_adjusted_base,
        "cap on state and local taxes": law.state_tax_cap,
        "limit on a net capital loss": law.capital_loss_limit,
        "phase-out threshold of the child tax credit": law.child_phase_out_start,
        "threshold of the Additional Medicare Tax": law.additional_medicare_threshold,
        "threshold of the net investment income tax": law.investment_tax_threshold,
        "upper limit of capital gain bracket 1": law.gain_zero_top,
        "upper limit of capital gain bracket 2": law.gain_middle_top,
    }
    places: dict[str, _Place] = {}
    for status, filer in _FILERS.items():
        for figure, table in tables.items():
            places[f"{figure} for {filer}"] = (table, status)
        tops = law.bracket_tops[status]
        for index in range(len(tops)):
            places[f"upper limit of income tax bracket {index + 1} for {filer}"] = (tops, index)
    return places
