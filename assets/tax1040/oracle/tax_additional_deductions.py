"""Schedule 1-A: the deductions for tips, overtime, car loan interest and seniors."""

from __future__ import annotations

import math
from fractions import Fraction

from tax_business import Activity
from tax_documents import Document, Kind, amount_total, box_total
from tax_household import Filer, Household, Status
from tax_law import Law
from tax_money import ZERO, Lines, not_below_zero, share, total
from tax_owner_deductions import owner_deductions

# The part of each kind of overtime pay that is the premium of half the regular rate.
_OVERTIME_PREMIUMS = {
    "Year to date: Overtime premium (the half in time and a half)": Fraction(1),
    "Year to date: Overtime at time and a half": Fraction(1, 3),
    "Year to date: Overtime at double time": Fraction(1, 4),
}


def additional_deduction_lines(home: Household, law: Law, lines: Lines, activities: list[Activity]) -> Lines:
    agi = lines["1040.11"]
    steps = math.floor(not_below_zero(agi - law.pay_phase_out_start[home.status]) / law.additional_phase_out_step)
    reduction = steps * law.pay_phase_out_per_step
    tips = min(_qualified_tips(home, law, activities), law.tips_limit)
    overtime = total(_qualified_overtime(home, law, filer) for filer in _eligible_filers(home))
    schedule = {
        "sch1A.13": not_below_zero(tips - reduction),
        "sch1A.21": not_below_zero(min(overtime, law.overtime_limit[home.status]) - reduction),
        "sch1A.30": _car_interest_deduction(home, law, agi),
        "sch1A.37": _senior_deduction(home, law, agi),
    }
    return {**schedule, "1040.13b": total(schedule.values())}


def tips_deducted(home: Household, law: Law, lines: Lines, activity: Activity, activities: list[Activity]) -> Fraction:
    """One business's share of line 13."""
    part = share(_business_tips(home, law, activity), _qualified_tips(home, law, activities))
    return law.line(lines["sch1A.13"] * part)


def _eligible_filers(home: Household) -> list[Filer]:
    """All but the car loan deduction need a Social Security number and, of the married, a joint return."""
    return [filer for filer in home.filers if filer.has_ssn and home.status is not Status.SEPARATE]


def _qualified_tips(home: Household, law: Law, activities: list[Activity]) -> Fraction:
    forms = [form for filer in _eligible_filers(home) for form in home.papers(Kind.W2, filer)]
    tipped = [form for form in forms if form.text("Other: Treasury tipped occupation code")]
    return box_total(tipped, "7") + total(_business_tips(home, law, activity) for activity in activities)


def _business_tips(home: Household, law: Law, activity: Activity) -> Fraction:
    if activity.books is None or activity.owner not in _eligible_filers(home):
        return ZERO
    net_income = not_below_zero(activity.profit - owner_deductions(home, law, activity).combined)
    return min(activity.books.amount("Qualified tips (included in the receipts)"), net_income)


def _qualified_overtime(home: Household, law: Law, filer: Filer) -> Fraction:
    statements = home.papers(Kind.PAY_STATEMENT, filer)
    return law.line(total(amount_total(statements, label) * part for label, part in _OVERTIME_PREMIUMS.items()))


def _car_interest_deduction(home: Household, law: Law, agi: Fraction) -> Fraction:
    loans = [loan for loan in home.papers(Kind.CAR_LOAN) if _is_qualified_car_loan(law, loan)]
    interest = min(amount_total(loans, "Interest received in the year"), law.car_interest_limit)
    # Here part of a step counts as a whole one, unlike for tips and overtime.
    steps = math.ceil(not_below_zero(agi - law.car_phase_out_start[home.status]) / law.additional_phase_out_step)
    return not_below_zero(interest - steps * law.car_phase_out_per_step)


def _is_qualified_car_loan(law: Law, loan: Document) -> bool:
    return (
        loan.day("Loan origination date").year >= law.car_loan_first_year
        and loan.text("Condition when bought") == "new"
        and loan.text("Country of final assembly") == "united states"
    )


def _senior_deduction(home: Household, law: Law, agi: Fraction) -> Fraction:
    reduction = law.line(not_below_zero(agi - law.senior_phase_out_start[home.status]) * law.senior_phase_out_rate)
    return not_below_zero(law.senior_deduction - reduction) * sum(filer.is_elderly for filer in _eligible_filers(home))
