"""Prepares a Form 1040 from a packet of documents."""

from __future__ import annotations

from pathlib import Path

from tax_additional_deductions import additional_deduction_lines
from tax_agi import adjusted_gross_income, passive_modified_agi, reported_income
from tax_business import read_activities
from tax_child_income import regular_tax_lines
from tax_credits import credit_lines, foreign_tax_credit
from tax_deductions import deduction_lines
from tax_family_credits import additional_child_credit, earned_income_credit_lines
from tax_household import Household, read_household
from tax_law import Law
from tax_marketplace import premium_credit_lines
from tax_minimum_tax import minimum_tax_lines
from tax_money import Lines, not_below_zero, sum_lines, whole_dollars
from tax_other_taxes import other_tax_lines
from tax_passive import form_8582, limit_passive_losses, schedule_e
from tax_payments import payment_lines
from tax_qbi import qbi_lines
from tax_variants import law_in_force


def solve(packet_id: str, packet_dir: str) -> dict[str, int | float]:
    law = law_in_force()
    lines = _prepare_return(read_household(Path(packet_dir), law.year, law.arithmetic), law)
    return {law.renumbered.get(line_id, line_id): whole_dollars(amount) for line_id, amount in lines.items()}


def _prepare_return(home: Household, law: Law) -> Lines:
    lines = reported_income(home, law)
    unlimited = read_activities(home, law)
    lines |= form_8582(home, law, unlimited, passive_modified_agi(lines, unlimited))
    activities = limit_passive_losses(law, unlimited, lines["f8582.9"])
    lines |= schedule_e(activities)
    lines |= adjusted_gross_income(home, law, lines)

    # The premium tax credit comes early, since it changes the medical expenses.
    lines |= premium_credit_lines(home, law, lines)
    lines |= deduction_lines(home, law, lines)
    lines |= additional_deduction_lines(home, law, lines, activities)
    lines |= qbi_lines(home, law, lines, activities)
    lines["1040.14"] = sum_lines(lines, "1040.12", "1040.13", "1040.13b")
    lines["1040.15"] = not_below_zero(lines["1040.11"] - lines["1040.14"])

    lines |= regular_tax_lines(home, law, lines)
    lines["sch3.1"] = foreign_tax_credit(home, lines)
    lines |= minimum_tax_lines(home, law, lines)
    lines["1040.17"] = sum_lines(lines, "sch2.1a", "sch2.2")
    lines["1040.18"] = sum_lines(lines, "1040.16", "1040.17")

    lines |= credit_lines(home, law, lines)
    lines |= other_tax_lines(home, law, lines, activities)
    lines["1040.24"] = sum_lines(lines, "1040.22", "1040.23")

    lines |= payment_lines(home, law, lines)
    lines |= earned_income_credit_lines(home, law, lines, activities)
    lines["1040.28"] = additional_child_credit(home, law, lines)
    return lines | _settlement(lines)


def _settlement(lines: Lines) -> Lines:
    withheld = sum_lines(lines, "1040.25a", "1040.25b", "1040.25c")
    other_payments = sum_lines(lines, "sch3.9", "sch3.11")
    refundable = sum_lines(lines, "1040.27", "1040.28", "1040.29") + other_payments
    paid = withheld + lines["1040.26"] + refundable
    return {
        "1040.25d": withheld,
        "1040.31": other_payments,
        "1040.32": refundable,
        "1040.33": paid,
        "1040.34": not_below_zero(paid - lines["1040.24"]),
        "1040.37": not_below_zero(lines["1040.24"] - paid),
    }
