"""Schedule 2, Part II: the taxes that nonrefundable credits do not reduce."""

from __future__ import annotations

from fractions import Fraction

from tax_business import Activity
from tax_documents import Kind, box_total
from tax_household import Household
from tax_law import Law
from tax_money import ZERO, Lines, not_below_zero, sum_lines
from tax_passive import passive_income


def other_tax_lines(home: Household, law: Law, lines: Lines, activities: list[Activity]) -> Lines:
    taxes = {
        "sch2.8": _early_distribution_tax(home, law),
        **_additional_medicare_tax(home, law, lines),
        **_net_investment_income_tax(home, law, lines, activities),
    }
    return {**taxes, "1040.23": lines["sch2.4"] + sum_lines(taxes, "sch2.8", "sch2.11", "sch2.12")}


def _early_distribution_tax(home: Household, law: Law) -> Fraction:
    early = [form for form in home.papers(Kind.RETIREMENT) if "1" in form.text("Distribution code(s)")]
    return box_total(early, "2a") * law.early_distribution_rate


def _additional_medicare_tax(home: Household, law: Law, lines: Lines) -> Lines:
    """Form 8959. Wages use up the threshold before self-employment income does."""
    forms = home.papers(Kind.W2)
    wages = box_total(forms, "5")
    threshold = law.additional_medicare_threshold[home.status]
    on_wages = not_below_zero(wages - threshold) * law.additional_medicare_rate
    threshold_left = not_below_zero(threshold - wages)
    on_self_employment = not_below_zero(lines["schSE.6"] - threshold_left) * law.additional_medicare_rate
    tax = on_wages + on_self_employment
    # Where the form is not required, any excess in box 6 is only the employer's rounding.
    is_required = tax > 0 or any(form.box("5") > law.additional_medicare_withholding_start for form in forms)
    withheld = not_below_zero(box_total(forms, "6") - wages * law.employee_medicare_rate)
    return {
        "f8959.7": on_wages,
        "f8959.13": on_self_employment,
        "sch2.11": tax,
        "1040.25c": withheld if is_required else ZERO,
    }


def _net_investment_income_tax(home: Household, law: Law, lines: Lines, activities: list[Activity]) -> Lines:
    """Form 8960."""
    income = not_below_zero(sum_lines(lines, "1040.2b", "1040.3b", "1040.7") + passive_income(activities))
    excess = not_below_zero(lines["1040.11"] - law.investment_tax_threshold[home.status])
    return {"f8960.12": income, "sch2.12": min(income, excess) * law.investment_tax_rate}
