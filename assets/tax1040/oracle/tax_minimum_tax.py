"""Form 6251: the alternative minimum tax."""

from __future__ import annotations

from fractions import Fraction

from tax_documents import Kind, box_total
from tax_household import Household, Status
from tax_law import Law
from tax_money import Lines, not_below_zero, sum_lines, total
from tax_rates import TaxableIncome, taxable_income_of, taxes_on_plain_gains
from tax_tables import graduated_tax


def minimum_tax_lines(home: Household, law: Law, lines: Lines) -> Lines:
    minimum_income = _minimum_taxable_income(home, law, lines)
    exemption = not_below_zero(law.amt_exemption[home.status] - _exemption_reduction(home.status, law, minimum_income))
    excess = not_below_zero(minimum_income - law.line(exemption))
    # Without Form 1116, the foreign tax credit is the same for both taxes.
    tentative_tax = _tax_on_excess(law, taxable_income_of(home.status, lines), excess) - lines["sch3.1"]
    other_tax = sum_lines(lines, "1040.16", "sch2.1a") - lines["sch3.1"]
    return {
        "f6251.4": minimum_income,
        "f6251.9": not_below_zero(tentative_tax),
        "sch2.2": not_below_zero(tentative_tax - other_tax),
    }


def _minimum_taxable_income(home: Household, law: Law, lines: Lines) -> Fraction:
    private_activity = box_total(home.papers(Kind.INTEREST), "9") + box_total(home.papers(Kind.DIVIDENDS), "13")
    added_back = sum_lines(lines, "sch1A.37", "f6251.2a") + private_activity
    income = lines["1040.11"] - lines["1040.14"] - lines["sch1.1"] + added_back
    if home.status is not Status.SEPARATE:
        return income
    # Section 55(d)(2): a separate filer's phase-out goes on past zero, for up to a second exemption.
    exemption = law.amt_exemption[home.status]
    overshoot = not_below_zero(_exemption_reduction(home.status, law, income) - exemption)
    return law.line(income + min(overshoot, exemption))


def _exemption_reduction(status: Status, law: Law, minimum_income: Fraction) -> Fraction:
    return not_below_zero(minimum_income - law.amt_phase_out_start[status]) * law.amt_phase_out_rate


def _tax_on_excess(law: Law, regular: TaxableIncome, excess: Fraction) -> Fraction:
    """Line 7. Part III stacks gains on the income of the regular tax, and has no lower rate for collectibles."""
    tops = [law.amt_bracket_top[regular.status]]
    gains = min(excess, regular.gains, regular.plain_gains + regular.real_estate)
    plain = min(excess, regular.plain_gains)
    parts = [
        graduated_tax(excess - gains, law.amt_rates, tops),
        *taxes_on_plain_gains(law, regular, plain),
        (gains - plain) * law.real_estate_gain_rate,
    ]
    return min(total(map(law.line, parts)), law.line(graduated_tax(excess, law.amt_rates, tops)))
