"""Forms 8995 and 8995-A: the qualified business income deduction."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from tax_additional_deductions import tips_deducted
from tax_business import Activity, Trade
from tax_capital_gains import preferential_income
from tax_documents import Kind, amount_total, box_total
from tax_household import Household
from tax_law import Law
from tax_money import ONE, Lines, left_after_phase_out, not_below_zero, share, sum_lines, total
from tax_owner_deductions import owner_deductions


@dataclass(frozen=True)
class _QualifiedBusiness:
    income: Fraction
    wage_limit: Fraction


def qbi_lines(home: Household, law: Law, lines: Lines, activities: list[Activity]) -> Lines:
    taxable_income = not_below_zero(lines["1040.11"] - sum_lines(lines, "1040.12", "1040.13b"))
    relief = left_after_phase_out(taxable_income, law.qbi_threshold[home.status], law.qbi_phase_in_width[home.status])
    businesses = []
    for activity in activities:
        if activity.trade is not None:
            income = activity.profit - owner_deductions(home, law, activity).combined
            income -= tips_deducted(home, law, lines, activity, activities)
            businesses.append(_qualified_business(law, activity.trade, income, relief))
    carryovers = home.papers(Kind.QBI_CARRYOVER)
    carried_in = amount_total(carryovers, f"Qualified business net loss carried over to {law.year}")
    net_income = total(business.income for business in businesses) - carried_in
    if relief == ONE:
        # Up to the threshold, Form 8995 takes the businesses together and limits none.
        business_component = law.line(not_below_zero(net_income) * law.qbi_rate)
    else:
        business_component = _limited_component(law, businesses, not_below_zero(net_income), relief)
    reit_component = law.line(box_total(home.papers(Kind.DIVIDENDS), "5") * law.qbi_rate)
    income_limit = law.line(not_below_zero(taxable_income - preferential_income(lines)) * law.qbi_rate)
    return {
        "1040.13": min(business_component + reit_component, income_limit),
        "f8995.16": not_below_zero(-net_income),
    }


def _qualified_business(law: Law, trade: Trade, income: Fraction, relief: Fraction) -> _QualifiedBusiness:
    counted = relief if trade.is_specified_service else ONE
    wages, basis = law.line(trade.wages_paid * counted), law.line(trade.property_basis * counted)
    with_property = law.line(wages * law.qbi_wage_rate_with_property) + law.line(basis * law.qbi_property_rate)
    return _QualifiedBusiness(law.line(income * counted), max(law.line(wages * law.qbi_wage_rate), with_property))


def _limited_component(
    law: Law, businesses: list[_QualifiedBusiness], net_income: Fraction, relief: Fraction
) -> Fraction:
    """Losses offset the profitable businesses in proportion, before each meets its own wage limit."""
    profitable = [business for business in businesses if business.income > 0]
    profits = total(business.income for business in profitable)
    components = []
    for business in profitable:
        offset = law.line((profits - net_income) * share(business.income, profits))
        tentative = law.line((business.income - offset) * law.qbi_rate)
        components.append(tentative - law.line(not_below_zero(tentative - business.wage_limit) * (1 - relief)))
    return total(components)
