"""Prepares a 2024 Form 1040 from a packet of documents."""

from __future__ import annotations

from pathlib import Path

from tax_agi import adjusted_gross_income, allowed_activities, reported_income
from tax_credits import credit_lines
from tax_deductions import deduction_lines
from tax_family_credits import additional_child_credit, earned_income_credit
from tax_household import Household, read_household
from tax_law import Law
from tax_money import Lines, not_below_zero, sum_lines, whole_dollars
from tax_other_taxes import other_tax_lines
from tax_passive import schedule_e
from tax_payments import payment_lines
from tax_qbi import qbi_deduction
from tax_rates import income_tax_lines
from tax_variants import law_in_force


def solve(packet_id: str, packet_dir: str) -> dict[str, int | float]:
    lines = _prepare_return(read_household(Path(packet_dir)), law_in_force())
    return {line_id: whole_dollars(amount) for line_id, amount in lines.items()}


def _prepare_return(home: Household, law: Law) -> Lines:
    lines = reported_income(home, law)
    activities = allowed_activities(home, law, lines)
    lines |= schedule_e(activities)
    lines |= adjusted_gross_income(home, law, lines)

    lines |= deduction_lines(home, law, lines)
    lines["1040.13"] = qbi_deduction(home, law, lines, activities)
    lines["1040.14"] = sum_lines(lines, "1040.12", "1040.13")
    lines["1040.15"] = not_below_zero(lines["1040.11"] - lines["1040.14"])

    lines |= income_tax_lines(home, law, lines)
    lines |= credit_lines(home, law, lines)
    lines |= other_tax_lines(home, law, lines, activities)
    lines["1040.24"] = sum_lines(lines, "1040.22", "1040.23")

    lines |= payment_lines(home, law)
    lines["1040.27"] = earned_income_credit(home, law, lines, activities)
    lines["1040.28"] = additional_child_credit(home, law, lines)
    return lines | _settlement(lines)


def _settlement(lines: Lines) -> Lines:
    withheld = sum_lines(lines, "1040.25a", "1040.25b", "1040.25c")
    refundable = sum_lines(lines, "1040.27", "1040.28", "1040.29", "sch3.11")
    paid = withheld + lines["1040.26"] + refundable
    return {
        "1040.25d": withheld,
        "1040.31": lines["sch3.11"],
        "1040.32": refundable,
        "1040.33": paid,
        "1040.34": not_below_zero(paid - lines["1040.24"]),
        "1040.37": not_below_zero(lines["1040.24"] - paid),
    }
