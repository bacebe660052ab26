"""The regular tax on a taxable income, with the lower rates on dividends and gains."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from tax_capital_gains import preferential_income
from tax_household import Status
from tax_law import Law
from tax_money import ZERO, Lines, not_below_zero, total
from tax_tables import ordinary_tax


@dataclass(frozen=True)
class TaxableIncome:
    """A taxable income, its qualified dividends and net capital gain, and the parts of that gain with higher rates."""

    status: Status
    amount: Fraction
    gains: Fraction
    collectibles: Fraction = ZERO
    real_estate: Fraction = ZERO
    dividends: Fraction = ZERO

    @property
    def net_capital_gain(self) -> Fraction:
        return self.gains - self.dividends

    @property
    def plain_gains(self) -> Fraction:
        """Line 13 of the Schedule D Tax Worksheet."""
        return self.gains - min(self.net_capital_gain, self.collectibles + self.real_estate)

    @property
    def below_plain_gains(self) -> Fraction:
        """Line 14."""
        return not_below_zero(self.amount - self.plain_gains)

    def at_ordinary_rates(self, law: Law) -> Fraction:
        """Line 21. The other gains have the ordinary rates for as long as those are lower."""
        ceiling = law.bracket_tops[self.status][law.brackets_below_special_rates - 1]
        return max(not_below_zero(self.amount - self.gains), min(self.below_plain_gains, ceiling))


def taxable_income_of(status: Status, lines: Lines) -> TaxableIncome:
    gains = preferential_income(lines)
    return TaxableIncome(status, lines["1040.15"], gains, lines["schD.18"], lines["schD.19"], lines["1040.3a"])


def regular_tax(law: Law, income: TaxableIncome) -> Fraction:
    """The Schedule D Tax Worksheet. With plain gains alone it is the Qualified Dividends and Capital Gain one."""
    ordinary = income.at_ordinary_rates(law)
    plain = min(income.amount, income.plain_gains)
    crowded_out = not_below_zero(income.gains + ordinary - income.amount)
    real_estate = not_below_zero(min(income.net_capital_gain, income.real_estate) - crowded_out)
    collectibles = income.amount - ordinary - plain - real_estate
    with_preference = (
        ordinary_tax(income.status, law, ordinary)
        + total(taxes_on_plain_gains(law, income, plain))
        + real_estate * law.real_estate_gain_rate
        + collectibles * law.collectibles_rate
    )
    return law.line(min(with_preference, ordinary_tax(income.status, law, income.amount)))


def taxes_on_plain_gains(law: Law, income: TaxableIncome, gains: Fraction) -> list[Fraction]:
    """The tax in each capital gain bracket, on gains that are stacked on the rest of the income."""
    lowest_room = not_below_zero(law.gain_zero_top[income.status] - income.below_plain_gains)
    middle_room = not_below_zero(law.gain_middle_top[income.status] - lowest_room - income.at_ordinary_rates(law))
    lowest = min(gains, lowest_room)
    middle = min(gains - lowest, middle_room)
    return [part * rate for part, rate in zip((lowest, middle, gains - lowest - middle), law.gain_rates)]
