"""Form 8615: the tax on a child's unearned income, at the parent's rates."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from tax_documents import Document, Kind
from tax_household import Household, Status
from tax_law import Law
from tax_money import ONE, ZERO, Lines, not_below_zero, share, sum_lines
from tax_rates import TaxableIncome, regular_tax, taxable_income_of

_ADULT_AGE = 18
_ADULT_STUDENT_AGE = 24


def is_taxed_as_child(home: Household) -> bool:
    """Section 1(g)(2). From 18 on, whoever can be claimed as a dependent did not earn half of their support."""
    filer = home.filers[0]
    is_young = filer.age == _ADULT_AGE or (filer.full_time_student and filer.age < _ADULT_STUDENT_AGE)
    return home.status is not Status.JOINT and (filer.age < _ADULT_AGE or (is_young and home.is_dependent))


def regular_tax_lines(home: Household, law: Law, lines: Lines) -> Lines:
    """Line 16, by way of Form 8615 where that applies."""
    income = taxable_income_of(home.status, lines)
    own_tax = regular_tax(law, income)
    summaries = home.papers(Kind.PARENTS_RETURN)
    unearned = _unearned_income(lines)
    net_unearned = min(unearned - law.child_unearned_allowance, income.amount)
    if not summaries or not is_taxed_as_child(home) or net_unearned <= 0:
        return {"f8615.5": ZERO, "f8615.13": ZERO, "1040.16": own_tax}

    # Line 5 Worksheets 1 and 3: the gains bear their share of the allowance, or else of the deduction.
    if net_unearned == unearned - law.child_unearned_allowance:
        borne = law.child_unearned_allowance * min(ONE, share(income.gains, unearned))
    else:
        borne = lines["1040.12"] * min(ONE, share(income.gains, lines["1040.11"]))
    gains = min(not_below_zero(income.gains - borne), net_unearned)
    at_parents_rates = _share_of_family_tax(law, summaries[0], net_unearned, gains)
    on_the_rest = regular_tax(law, TaxableIncome(home.status, income.amount - net_unearned, income.gains - gains))
    return {
        "f8615.5": net_unearned,
        "f8615.13": at_parents_rates,
        "1040.16": max(at_parents_rates + on_the_rest, own_tax),
    }


def _unearned_income(lines: Lines) -> Fraction:
    earned = sum_lines(lines, "1040.1z", "sch1.3")
    return lines["1040.9"] - earned - lines["sch1.18"] if earned else lines["1040.11"]


def _share_of_family_tax(law: Law, summary: Document, net_unearned: Fraction, gains: Fraction) -> Fraction:
    """Lines 6 to 13."""
    parent = TaxableIncome(
        Status(summary.text("Parent's filing status")),
        summary.amount("Parent's taxable income"),
        summary.amount("Qualified dividends and net capital gain included in it"),
    )
    childrens = net_unearned + summary.amount("Net unearned income of the parent's other children")
    family = replace(parent, amount=parent.amount + childrens, gains=parent.gains + gains)
    increase = not_below_zero(regular_tax(law, family) - regular_tax(law, parent))
    return law.line(increase * share(net_unearned, childrens))
