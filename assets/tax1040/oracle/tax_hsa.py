"""Form 8889: contributions to health savings accounts, and distributions from them."""

from __future__ import annotations

from fractions import Fraction

from tax_documents import Document, Kind, amount_total, box_total
from tax_household import Filer, Household
from tax_law import Law
from tax_money import ZERO, Lines, not_below_zero, total

_DISABILITY_OR_DEATH = ("3", "4", "6")


def hsa_lines(home: Household, law: Law) -> Lines:
    return {
        "sch1.13": _hsa_deduction(home, law),
        "sch1.8f": _taxable_hsa_distributions(home.papers(Kind.HSA_DISTRIBUTION)),
        "sch2.17c": total(_additional_hsa_tax(home, law, filer) for filer in home.filers if not filer.is_elderly),
    }


def _hsa_deduction(home: Household, law: Law) -> Fraction:
    """Form 8889. If either spouse has family coverage, the two share one family limit."""
    if home.is_dependent:
        return ZERO
    coverages = {form.text("High-deductible health plan coverage, all year") for form in home.papers(Kind.HSA)}
    if "family" in coverages:
        return _hsa_deduction_within(home, law, home.filers, law.hsa_family_limit)
    return total(_hsa_deduction_within(home, law, [filer], law.hsa_self_only_limit) for filer in home.filers)


def _hsa_deduction_within(home: Household, law: Law, sharers: list[Filer], limit: Fraction) -> Fraction:
    """Line 13 is the lesser of line 2, one's own contributions, and line 12, what the employer's leave of the limit."""
    room = limit
    own = ZERO
    for filer in sharers:
        by_employers = total(form.coded(["W"]) for form in home.papers(Kind.W2, filer))
        in_account = max(box_total(home.papers(Kind.HSA, filer), "2"), by_employers)
        own += in_account - by_employers
        room -= by_employers
        # A catch-up contribution can only go to its owner's own account.
        if filer.age >= law.hsa_catch_up_age:
            room += min(in_account, law.hsa_catch_up)
    return min(own, not_below_zero(room))


def _taxable_hsa_distributions(forms: list[Document]) -> Fraction:
    spent = amount_total(forms, "Part of box 1 spent on qualified medical expenses")
    rolled_over = amount_total(forms, "Part of box 1 rolled over to another HSA")
    return not_below_zero(box_total(forms, "1") - spent - rolled_over)


def _additional_hsa_tax(home: Household, law: Law, filer: Filer) -> Fraction:
    forms = home.papers(Kind.HSA_DISTRIBUTION, filer)
    unexcused = [form for form in forms if form.text("Distribution code") not in _DISABILITY_OR_DEATH]
    return law.line(_taxable_hsa_distributions(unexcused) * law.hsa_additional_rate)
