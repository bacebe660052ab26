"""Forms 8995 and 8995-A: the qualified business income deduction."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from tax_business import Activity, Trade, schedule_se
from tax_documents import Kind, box_total
from tax_household import Household
from tax_income import preferential_income
from tax_law import Law
from tax_money import ONE, Lines, left_after_phase_out, not_below_zero, share, total


@dataclass(frozen=True)
class _QualifiedBusiness:
    income: Fraction
    wage_limit: Fraction


def qbi_deduction(home: Household, law: Law, lines: Lines, activities: list[Activity]) -> Fraction:
    taxable_income = not_below_zero(lines["1040.11"] - lines["1040.12"])
    # Up to the threshold nothing is limited, and Form 8995-A gives what Form 8995 does.
    relief = left_after_phase_out(taxable_income, law.qbi_threshold[home.status], law.qbi_phase_in_width[home.status])
    businesses = []
    for activity in activities:
        if activity.trade is not None:
            counted = relief if activity.trade.is_specified_service else ONE
            income = activity.profit - _self_employment_tax_share(home, law, activity, activities)
            businesses.append(_QualifiedBusiness(income * counted, _wage_limit(law, activity.trade) * counted))
    reit_component = box_total(home.papers(Kind.DIVIDENDS), "5") * law.qbi_rate
    income_limit = not_below_zero(taxable_income - preferential_income(lines)) * law.qbi_rate
    return min(_business_component(law, businesses, relief) + reit_component, income_limit)


def _self_employment_tax_share(home: Household, law: Law, activity: Activity, activities: list[Activity]) -> Fraction:
    earnings = total(not_below_zero(other.self_employment) for other in activities if other.owner == activity.owner)
    return schedule_se(home, law, activity.owner).deduction * share(not_below_zero(activity.self_employment), earnings)


def _wage_limit(law: Law, trade: Trade) -> Fraction:
    with_property = trade.wages_paid * law.qbi_wage_rate_with_property + trade.property_basis * law.qbi_property_rate
    return max(trade.wages_paid * law.qbi_wage_rate, with_property)


def _business_component(law: Law, businesses: list[_QualifiedBusiness], relief: Fraction) -> Fraction:
    """Losses offset the profitable businesses in proportion, before each meets its own wage limit."""
    profitable = [business for business in businesses if business.income > 0]
    net_income = not_below_zero(total(business.income for business in businesses))
    left_after_losses = share(net_income, total(business.income for business in profitable))
    components = []
    for business in profitable:
        tentative = business.income * left_after_losses * law.qbi_rate
        components.append(tentative - not_below_zero(tentative - business.wage_limit) * (1 - relief))
    return total(components)
