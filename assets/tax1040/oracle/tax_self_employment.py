"""Schedule SE: the self-employment tax."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from tax_business import read_activities
from tax_documents import Kind, box_total
from tax_household import Filer, Household
from tax_law import Law
from tax_money import ZERO, Lines, not_below_zero, total


@dataclass(frozen=True)
class SelfEmployment:
    """One filer's Schedule SE."""

    profit: Fraction
    net_earnings: Fraction
    tax: Fraction
    deduction: Fraction

    @property
    def earned_income(self) -> Fraction:
        return self.profit - self.deduction


def schedule_se(home: Household, law: Law, filer: Filer) -> SelfEmployment:
    profit = total(activity.self_employment for activity in read_activities(home, law) if activity.owner == filer)
    net_earnings = law.line(profit * law.net_earnings_rate)
    if net_earnings < law.net_earnings_minimum:
        return SelfEmployment(profit, ZERO, ZERO, ZERO)
    wage_base_left = not_below_zero(law.wage_base - box_total(home.papers(Kind.W2, filer), "3", "7"))
    social_security = law.line(min(net_earnings, wage_base_left) * law.self_employed_social_security_rate)
    tax = social_security + law.line(net_earnings * law.self_employed_medicare_rate)
    return SelfEmployment(profit, net_earnings, tax, law.line(tax / 2))


def self_employment_lines(home: Household, law: Law) -> Lines:
    schedules = [schedule_se(home, law, filer) for filer in home.filers]
    return {
        "schSE.6": total(schedule.net_earnings for schedule in schedules),
        "sch2.4": total(schedule.tax for schedule in schedules),
        "sch1.15": total(schedule.deduction for schedule in schedules),
    }
