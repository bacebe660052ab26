"""The adjustments that belong to one business: its share of self-employment tax, its SEP and its health premiums."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from tax_business import Activity, read_activities
from tax_documents import Kind, amount_total
from tax_household import Filer, Household
from tax_law import Law
from tax_money import ZERO, Lines, not_below_zero, share, total
from tax_self_employment import schedule_se

HEALTH_PREMIUMS_PAID = "Premiums paid in the year"


@dataclass(frozen=True)
class OwnerDeductions:
    self_employment_tax: Fraction
    sep: Fraction = ZERO
    health: Fraction = ZERO

    @property
    def combined(self) -> Fraction:
        return self.self_employment_tax + self.sep + self.health


def owner_deductions(home: Household, law: Law, activity: Activity) -> OwnerDeductions:
    tax_share = _self_employment_tax_share(home, law, activity)
    if activity.books is None:
        return OwnerDeductions(tax_share)
    earnings = not_below_zero(activity.profit - tax_share)
    contributed = amount_total(home.business_papers(Kind.SEP, activity.books), "Contribution for the year")
    # Publication 560: the plan's rate applies to what is left after the contribution itself.
    sep = law.line(min(contributed, earnings * law.sep_rate / (1 + law.sep_rate), law.sep_limit))
    premiums = amount_total(home.business_papers(Kind.HEALTH_PREMIUMS, activity.books), HEALTH_PREMIUMS_PAID)
    # Form 7206: premiums take what the other two leave of the profit.
    return OwnerDeductions(tax_share, sep, min(premiums, earnings - sep))


def owner_deduction_lines(home: Household, law: Law) -> Lines:
    businesses = [owner_deductions(home, law, activity) for activity in read_activities(home, law) if activity.books]
    return {
        "sch1.16": total(business.sep for business in businesses),
        "sch1.17": total(business.health for business in businesses),
    }


def sep_deduction(home: Household, law: Law, filer: Filer) -> Fraction:
    businesses = [activity for activity in read_activities(home, law) if activity.books and activity.owner == filer]
    return total(owner_deductions(home, law, business).sep for business in businesses)


def _self_employment_tax_share(home: Household, law: Law, activity: Activity) -> Fraction:
    owned = [other for other in read_activities(home, law) if other.owner == activity.owner]
    earnings = total(not_below_zero(other.self_employment) for other in owned)
    deduction = schedule_se(home, law, activity.owner).deduction
    return law.line(deduction * share(not_below_zero(activity.self_employment), earnings))
