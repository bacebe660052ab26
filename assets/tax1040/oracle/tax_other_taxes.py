"""Schedule 2, Part II: the taxes that nonrefundable credits do not reduce."""

from __future__ import annotations

from tax_business import Activity
from tax_documents import Kind, box_total
from tax_household import Household
from tax_law import Law
from tax_money import ZERO, Lines, not_below_zero, sum_lines, total
from tax_passive import passive_income, royalty_income
from tax_retirement import early_distribution_tax


def other_tax_lines(home: Household, law: Law, lines: Lines, activities: list[Activity]) -> Lines:
    taxes = {
        "sch2.8": total(early_distribution_tax(home, law, filer) for filer in home.filers),
        "sch2.13": total(form.coded(["A", "B", "M", "N"]) for form in home.papers(Kind.W2)),
        **_additional_medicare_tax(home, law, lines),
        **_net_investment_income_tax(home, law, lines, activities),
    }
    figured_earlier = sum_lines(lines, "sch2.4", "sch2.17c")
    return {**taxes, "1040.23": figured_earlier + sum_lines(taxes, "sch2.8", "sch2.11", "sch2.12", "sch2.13")}


def _additional_medicare_tax(home: Household, law: Law, lines: Lines) -> Lines:
    """Form 8959. Wages use up the threshold before self-employment income does."""
    forms = home.papers(Kind.W2)
    wages = box_total(forms, "5")
    threshold = law.additional_medicare_threshold[home.status]
    on_wages = law.line(not_below_zero(wages - threshold) * law.additional_medicare_rate)
    threshold_left = not_below_zero(threshold - wages)
    on_self_employment = law.line(not_below_zero(lines["schSE.6"] - threshold_left) * law.additional_medicare_rate)
    tax = on_wages + on_self_employment
    # Where the form is not required, any excess in box 6 is only the employer's rounding.
    is_required = tax > 0 or any(form.box("5") > law.additional_medicare_withholding_start for form in forms)
    medicare_tax = box_total(forms, "6") + total(form.coded(["B", "N"]) for form in forms)
    withheld = not_below_zero(medicare_tax - law.line(wages * law.employee_medicare_rate))
    return {
        "f8959.7": on_wages,
        "f8959.13": on_self_employment,
        "sch2.11": tax,
        "f8959.24": withheld if is_required else ZERO,
    }


def _net_investment_income_tax(home: Household, law: Law, lines: Lines, activities: list[Activity]) -> Lines:
    """Form 8960. What bears self-employment tax is not investment income, even if it is passive."""
    passive = passive_income([activity for activity in activities if not activity.self_employment])
    income = not_below_zero(sum_lines(lines, "1040.2b", "1040.3b", "1040.7") + passive + royalty_income(activities))
    excess = not_below_zero(lines["1040.11"] - law.investment_tax_threshold[home.status])
    return {"f8960.12": income, "sch2.12": law.line(min(income, excess) * law.investment_tax_rate)}
