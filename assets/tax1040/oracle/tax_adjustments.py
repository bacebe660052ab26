"""Schedule 1, Part II: adjustments to income."""

from __future__ import annotations

import math
from fractions import Fraction

from tax_business import schedule_se
from tax_documents import Kind, amount_total, box_total
from tax_household import Filer, Household, Status
from tax_law import Law
from tax_money import ONE, ZERO, Lines, left_after_phase_out, not_below_zero, total


def fixed_adjustments(home: Household, law: Law) -> Lines:
    """The adjustments that do not depend on income."""
    return {
        "sch1.11": total(_educator_expenses(home, law, filer) for filer in home.filers),
        "sch1.13": _hsa_deduction(home, law),
        "sch1.18": box_total(home.papers(Kind.INTEREST), "2"),
    }


def ira_deduction(home: Household, law: Law, modified_agi: Fraction) -> Fraction:
    return total(_own_ira_deduction(home, law, filer, modified_agi) for filer in home.filers)


def student_loan_deduction(home: Household, law: Law, modified_agi: Fraction) -> Fraction:
    if home.status is Status.SEPARATE or home.is_dependent:
        return ZERO
    interest = min(box_total(home.papers(Kind.STUDENT_LOAN), "1"), law.student_loan_limit)
    start = law.student_loan_phase_out_start[home.status]
    return interest * left_after_phase_out(modified_agi, start, law.student_loan_phase_out_width[home.status])


def _educator_expenses(home: Household, law: Law, filer: Filer) -> Fraction:
    return min(amount_total(home.papers(Kind.CLASSROOM, filer), "Total paid, not reimbursed"), law.educator_limit)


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


def _own_ira_deduction(home: Household, law: Law, filer: Filer, modified_agi: Fraction) -> Fraction:
    limit = law.ira_limit + (law.ira_catch_up if filer.age >= law.ira_catch_up_age else ZERO)
    reduced_limit = limit * _ira_limit_left(home, law, filer, modified_agi)
    if ZERO < reduced_limit < limit:
        rounded_up = math.ceil(reduced_limit / law.ira_rounding_step) * law.ira_rounding_step
        reduced_limit = max(rounded_up, law.ira_reduced_minimum)
    contributed = box_total(home.papers(Kind.IRA, filer), "1")
    return min(contributed, reduced_limit, _ira_compensation(home, law, filer))


def _ira_limit_left(home: Household, law: Law, filer: Filer, modified_agi: Fraction) -> Fraction:
    if _is_covered_at_work(home, filer):
        lived_apart = home.status is Status.SEPARATE and not home.separate_but_together
        status = Status.SINGLE if lived_apart else home.status
        return left_after_phase_out(modified_agi, law.ira_phase_out_start[status], law.ira_phase_out_width[status])
    if any(_is_covered_at_work(home, spouse) for spouse in home.filers):
        return left_after_phase_out(modified_agi, law.ira_spousal_phase_out_start, law.ira_spousal_phase_out_width)
    return ONE


def _is_covered_at_work(home: Household, filer: Filer) -> bool:
    return any(form.is_checked("Retirement plan") for form in home.papers(Kind.W2, filer))


def _ira_compensation(home: Household, law: Law, filer: Filer) -> Fraction:
    """Section 219(c): the lower earner may also use what the spouse's own contributions leave."""
    own = _compensation(home, law, filer)
    for spouse in home.filers:
        spouses = _compensation(home, law, spouse)
        if spouses > own:
            return own + not_below_zero(spouses - box_total(home.papers(Kind.IRA, spouse), "1", "10"))
    return own


def _compensation(home: Household, law: Law, filer: Filer) -> Fraction:
    """A loss from self-employment does not reduce wages, and deferred pay in box 11 does not count."""
    forms = home.papers(Kind.W2, filer)
    wages = not_below_zero(box_total(forms, "1") - box_total(forms, "11"))
    return wages + not_below_zero(schedule_se(home, law, filer).earned_income)
