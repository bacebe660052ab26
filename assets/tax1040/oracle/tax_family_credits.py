"""Schedule 8812 and the earned income credit."""

from __future__ import annotations

import math
from fractions import Fraction

from tax_agi import earned_income
from tax_business import Activity
from tax_documents import Kind, box_total
from tax_household import Household, Status
from tax_income import combat_pay
from tax_law import Law
from tax_money import ZERO, Lines, not_below_zero, sum_lines, total
from tax_passive import passive_income, royalty_income
from tax_tables import eic_column


def dependent_credits(home: Household, law: Law, agi: Fraction) -> Fraction:
    """The child and other dependent credits, after the phase-out and before the limit by tax."""
    children = _child_credit_count(home, law)
    credits = children * law.child_credit + (len(home.claimed_dependents) - children) * law.other_dependent_credit
    steps = math.ceil(not_below_zero(agi - law.child_phase_out_start[home.status]) / law.child_phase_out_step)
    return not_below_zero(credits - steps * law.child_phase_out_per_step)


def additional_child_credit(home: Household, law: Law, lines: Lines) -> Fraction:
    children = _child_credit_count(home, law)
    unused = min(lines["sch8812.12"] - lines["1040.19"], children * law.child_refundable_limit)
    earned = earned_income(home, law, lines) + total(combat_pay(home, filer) for filer in home.filers)
    limit = law.line(not_below_zero(earned - law.child_refundable_floor) * law.child_refundable_rate)
    if children >= 3:
        limit = max(limit, law.line(_payroll_taxes(home, lines)) - sum_lines(lines, "1040.27", "sch3.11"))
    return min(unused, limit)


def earned_income_credit_lines(home: Household, law: Law, lines: Lines, activities: list[Activity]) -> Lines:
    if not _may_claim_eic(home, law) or _eic_investment_income(lines, activities) > law.eic_investment_limit:
        return {"1040.1i": ZERO, "1040.27": ZERO}
    earned = earned_income(home, law, lines)
    # Each filer elects all of their own combat pay or none. Of equal credits, the first has the least.
    pays = [combat_pay(home, filer) for filer in home.filers]
    elections = sorted({ZERO, *pays, total(pays)})
    credits = {pay: _earned_income_credit(home, law, earned + pay, lines["1040.11"]) for pay in elections}
    elected = max(elections, key=lambda pay: credits[pay])
    return {"1040.1i": elected, "1040.27": credits[elected]}


def _earned_income_credit(home: Household, law: Law, earned: Fraction, agi: Fraction) -> Fraction:
    column = eic_column(home.status, law, sum(child.has_ssn for child in home.qualifying_children))
    look_up = column.by_table if law.uses_tables else column.by_formula
    credit = look_up(earned)
    return law.line(min(credit, look_up(agi)) if agi >= column.phase_out_start else credit)


def _child_credit_count(home: Household, law: Law) -> int:
    """Form 8332 moves this credit to the other parent, unlike those for earned income and care."""
    if law.child_credit_needs_filer_ssn and not any(filer.has_ssn for filer in home.filers):
        return 0
    at_home = home.qualifying_children
    children = [child for child in home.claimed_dependents if child in at_home or child.form_8332 == "received"]
    return sum(child.has_ssn and child.age < law.child_credit_age for child in children)


def _payroll_taxes(home: Household, lines: Lines) -> Fraction:
    """Schedule 8812, line 23. Additional Medicare Tax counts as owed, not as withheld."""
    withheld = box_total(home.papers(Kind.W2), "4", "6") - lines["f8959.24"]
    return withheld + lines["f8959.7"] + lines["f8959.13"] / 2 + sum_lines(lines, "sch1.15", "sch2.13")


def _may_claim_eic(home: Household, law: Law) -> bool:
    if home.is_dependent or home.separate_but_together_lately or not all(filer.has_ssn for filer in home.filers):
        return False
    # Section 32(c)(1)(A): a child without a Social Security number adds no credit, but is still a qualifying child.
    if home.qualifying_children:
        return True
    return home.status is not Status.SEPARATE and any(filer.age in law.eic_childless_ages for filer in home.filers)


def _eic_investment_income(lines: Lines, activities: list[Activity]) -> Fraction:
    """Publication 596, Worksheet 1."""
    portfolio = sum_lines(lines, "1040.2a", "1040.2b", "1040.3b") + not_below_zero(lines["1040.7"])
    return portfolio + royalty_income(activities) + not_below_zero(passive_income(activities))
