"""Adjusted gross income, figured in the order that untangles the items that depend on each other."""

from __future__ import annotations

from fractions import Fraction

from tax_adjustments import fixed_adjustments, ira_deduction, student_loan_deduction
from tax_business import Activity, schedule_c
from tax_capital_gains import schedule_d
from tax_care import wage_lines
from tax_household import Household
from tax_hsa import hsa_lines
from tax_income import government_payments, interest_and_dividends, other_income_lines, taxable_benefits
from tax_law import Law
from tax_money import Lines, sum_lines, total
from tax_passive import passive_income, schedule_e
from tax_retirement import ira_basis_left, retirement_income
from tax_self_employment import schedule_se, self_employment_lines

_MAIN_INCOME = ("1040.1z", "1040.2b", "1040.3b", "1040.4b", "1040.5b", "1040.7")
_ADDITIONAL_INCOME = ("sch1.1", "sch1.3", "sch1.5", "sch1.7", "sch1.9")
_FIXED_ADJUSTMENTS = ("sch1.11", "sch1.13", "sch1.16", "sch1.17", "sch1.18")


def reported_income(home: Household, law: Law) -> Lines:
    """Every item of income and adjustment that does not depend on a modified AGI."""
    lines = {
        **wage_lines(home, law),
        **interest_and_dividends(home, law),
        **retirement_income(home, law),
        **government_payments(home, law),
        **other_income_lines(home),
        **hsa_lines(home, law),
        **schedule_d(home, law),
        **schedule_c(home, law),
        **self_employment_lines(home, law),
        **fixed_adjustments(home, law),
    }
    return {**lines, "sch1.9": sum_lines(lines, "sch1.8b", "sch1.8f", "sch1.8g", "sch1.8z")}


def passive_modified_agi(lines: Lines, activities: list[Activity]) -> Fraction:
    """Form 8582 leaves out passive items, benefits, and the IRA, student loan and self-employment tax deductions."""
    unlimited = {**lines, **schedule_e(activities)}
    income = sum_lines(unlimited, *_MAIN_INCOME, *_ADDITIONAL_INCOME) - passive_income(activities)
    return income - sum_lines(lines, *_FIXED_ADJUSTMENTS)


def adjusted_gross_income(home: Household, law: Law, lines: Lines) -> Lines:
    additional_income = sum_lines(lines, *_ADDITIONAL_INCOME)
    income = sum_lines(lines, *_MAIN_INCOME) + additional_income
    adjustments = sum_lines(lines, "sch1.15", *_FIXED_ADJUSTMENTS)

    # Publication 590-A, Appendix B: benefits are figured without the IRA deduction to limit it, then again with it.
    trial_benefits = taxable_benefits(home, law, lines, income - adjustments)
    ira = ira_deduction(home, law, income + trial_benefits - adjustments)
    adjustments += ira
    benefits = law.line(taxable_benefits(home, law, lines, income - adjustments))
    income += benefits

    student_loan = student_loan_deduction(home, law, income - adjustments)
    adjustments += student_loan
    return {
        "sch1.20": ira,
        "f8606.14": ira_basis_left(home, law, ira),
        "sch1.21": student_loan,
        "1040.6b": benefits,
        "1040.8": additional_income,
        "1040.9": income,
        "1040.10": adjustments,
        "1040.11": income - adjustments,
    }


def earned_income(home: Household, law: Law, lines: Lines) -> Fraction:
    return lines["1040.1z"] + total(schedule_se(home, law, filer).earned_income for filer in home.filers)
