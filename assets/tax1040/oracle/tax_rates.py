"""The regular income tax and the alternative minimum tax."""

from __future__ import annotations

from fractions import Fraction

from tax_documents import Kind, box_total
from tax_household import Household, Status
from tax_income import preferential_income
from tax_law import Law
from tax_money import Lines, not_below_zero
from tax_tables import graduated_tax, ordinary_tax


def income_tax_lines(home: Household, law: Law, lines: Lines) -> Lines:
    regular_tax = _regular_tax(home.status, law, lines)
    foreign_tax = box_total(home.papers(Kind.INTEREST), "6") + box_total(home.papers(Kind.DIVIDENDS), "7")
    # Without Form 1116, the credit is limited by the regular tax and is the same for the minimum tax.
    foreign_credit = min(foreign_tax, regular_tax)
    minimum_income = _minimum_taxable_income(home, law, lines)
    tentative_tax = _tentative_minimum_tax(home.status, law, lines, minimum_income) - foreign_credit
    minimum_tax = not_below_zero(tentative_tax - (regular_tax - foreign_credit))
    return {
        "sch3.1": foreign_credit,
        "f6251.4": minimum_income,
        "f6251.9": not_below_zero(tentative_tax),
        "1040.16": regular_tax,
        "1040.17": minimum_tax,
        "1040.18": regular_tax + minimum_tax,
    }


def _tax_on_gains(status: Status, law: Law, gains: Fraction, ordinary_income: Fraction) -> Fraction:
    """Gains are stacked on top of ordinary income."""
    tops = [law.gain_zero_top[status], law.gain_middle_top[status]]
    on_both = graduated_tax(ordinary_income + gains, law.gain_rates, tops)
    return on_both - graduated_tax(ordinary_income, law.gain_rates, tops)


def _ordinary_income(lines: Lines) -> Fraction:
    return not_below_zero(lines["1040.15"] - preferential_income(lines))


def _regular_tax(status: Status, law: Law, lines: Lines) -> Fraction:
    """The Qualified Dividends and Capital Gain Tax Worksheet."""
    taxable_income = lines["1040.15"]
    ordinary_income = _ordinary_income(lines)
    on_gains = _tax_on_gains(status, law, taxable_income - ordinary_income, ordinary_income)
    with_preference = ordinary_tax(status, law, ordinary_income) + on_gains
    return min(with_preference, ordinary_tax(status, law, taxable_income))


def _minimum_taxable_income(home: Household, law: Law, lines: Lines) -> Fraction:
    private_activity = box_total(home.papers(Kind.INTEREST), "9") + box_total(home.papers(Kind.DIVIDENDS), "13")
    income = lines["1040.11"] - lines["1040.14"] + lines["f6251.2a"] - lines["sch1.1"] + private_activity
    if home.status is not Status.SEPARATE:
        return income
    # Section 55(d)(2): a separate filer's phase-out goes on past zero, for up to a second exemption.
    exemption = law.amt_exemption[home.status]
    overshoot = not_below_zero(_exemption_reduction(home.status, law, income) - exemption)
    return income + min(overshoot, exemption)


def _exemption_reduction(status: Status, law: Law, minimum_income: Fraction) -> Fraction:
    return not_below_zero(minimum_income - law.amt_phase_out_start[status]) * law.amt_phase_out_rate


def _tentative_minimum_tax(status: Status, law: Law, lines: Lines, minimum_income: Fraction) -> Fraction:
    """Form 6251, line 7. In Part III, gains are stacked on the ordinary income of the regular tax."""
    exemption = not_below_zero(law.amt_exemption[status] - _exemption_reduction(status, law, minimum_income))
    excess = not_below_zero(minimum_income - exemption)
    gains = min(excess, preferential_income(lines))
    tops = [law.amt_bracket_top[status]]
    on_gains = _tax_on_gains(status, law, gains, _ordinary_income(lines))
    with_preference = graduated_tax(excess - gains, law.amt_rates, tops) + on_gains
    return min(with_preference, graduated_tax(excess, law.amt_rates, tops))
