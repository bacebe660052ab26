"""The people of a packet and their documents."""

from __future__ import annotations

import json
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from pathlib import Path
from typing import Any

from tax_documents import Document, Kind
from tax_folder import read_folder
from tax_money import ZERO, Arithmetic

_ELDERLY_AGE = 65
_CHILD_RELATIONSHIPS = {"child", "grandchild", "sibling"}
_AMOUNT_FACTS = ("disability_income", "modified_agi")


class Status(Enum):
    SINGLE = "single"
    JOINT = "married_filing_jointly"
    SEPARATE = "married_filing_separately"
    HEAD = "head_of_household"
    SURVIVOR = "qualifying_surviving_spouse"


@dataclass(frozen=True)
class Person:
    name: str
    tin: str
    age: int
    full_time_student: bool
    prior_aotc_years: int


@dataclass(frozen=True)
class Filer(Person):
    blind: bool
    has_ssn: bool = True
    disability_income: Fraction = ZERO

    @property
    def is_elderly(self) -> bool:
        return self.age >= _ELDERLY_AGE


@dataclass(frozen=True)
class Dependent(Person):
    relationship: str
    months_in_home: int
    disabled: bool
    has_ssn: bool
    claimed: bool = True
    form_8332: str | None = None
    modified_agi: Fraction = ZERO

    @property
    def lived_at_home(self) -> bool:
        return self.months_in_home > 6


@dataclass(frozen=True)
class Household:
    status: Status
    filers: list[Filer]
    dependents: list[Dependent]
    is_dependent: bool
    # Of a separate filer: lived with the spouse at any time, or in the last six months.
    separate_but_together: bool
    separate_but_together_lately: bool
    spouse_itemizes: bool
    itemized_last_year: bool
    residence: str
    documents: list[Document]

    @property
    def people(self) -> list[Person]:
        return [*self.filers, *self.dependents]

    @property
    def claimed_dependents(self) -> list[Dependent]:
        return [dependent for dependent in self.dependents if dependent.claimed]

    @property
    def tax_family(self) -> list[Person]:
        return [*self.filers, *self.claimed_dependents]

    @property
    def qualifying_children(self) -> list[Dependent]:
        """Those who lived with the filers, whoever claims them."""
        return [dependent for dependent in self.dependents if self._is_qualifying_child(dependent)]

    def papers(self, kind: Kind, *owners: Person) -> list[Document]:
        """The documents of one kind that name one of the owners, by default the filers."""
        names = {owner.name.lower() for owner in owners or self.filers}
        return [document for document in self.documents if document.kind is kind and document.owner in names]

    def business_papers(self, kind: Kind, books: Document, label: str = "Business name") -> list[Document]:
        """The proprietor's documents of one kind that name the business of these books."""
        papers = self.papers(kind, self.filer_named_on(books))
        return [paper for paper in papers if paper.text(label) == books.text("Business name")]

    def filer_named_on(self, document: Document) -> Filer:
        return next(filer for filer in self.filers if filer.name.lower() == document.owner)

    def _is_qualifying_child(self, dependent: Dependent) -> bool:
        """Section 152(c): the relationship, residence and age tests."""
        if dependent.relationship not in _CHILD_RELATIONSHIPS or not dependent.lived_at_home:
            return False
        age_limit = 24 if dependent.full_time_student else 19
        oldest_filer = max(filer.age for filer in self.filers)
        return dependent.disabled or dependent.age < min(age_limit, oldest_filer)


def read_household(packet: Path, year: int, arithmetic: Arithmetic) -> Household:
    meta = json.loads((packet / "meta.json").read_text())
    together = bool(meta["lived_with_spouse"])
    return Household(
        status=Status(meta["filing_status"]),
        filers=[Filer(**_with_amounts(meta[role])) for role in ("taxpayer", "spouse") if meta[role]],
        dependents=[Dependent(**_with_amounts(facts)) for facts in meta["dependents"]],
        is_dependent=meta["can_be_claimed_as_dependent"],
        separate_but_together=together,
        separate_but_together_lately=together and not meta.get("apart_last_six_months"),
        spouse_itemizes=bool(meta["spouse_itemizes"]),
        itemized_last_year=meta["itemized_last_year"],
        residence=meta.get("residence", "contiguous"),
        documents=read_folder(packet / "documents", year, arithmetic),
    )


def _with_amounts(facts: dict[str, Any]) -> dict[str, Any]:
    return {name: Fraction(value) if name in _AMOUNT_FACTS else value for name, value in facts.items()}
