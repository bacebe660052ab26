"""The rate schedule and the earned income credit's formula, and the printed tables that are made from them."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from tax_household import Status
from tax_law import Law
from tax_money import ONE, ZERO, not_below_zero, total, whole_dollars

_TAX_TABLE_END = 100_000
_TAX_TABLE_FIRST_ROWS = ((0, 5), (5, 15), (15, 25))
_TAX_TABLE_NARROW_ROWS_END = 3_000
_NARROW_ROW = 25
_WIDE_ROW = 50


def graduated_tax(income: Fraction, rates: list[Fraction], tops: list[Fraction]) -> Fraction:
    brackets = zip(rates, [ZERO, *tops], [*tops, income])
    return total(rate * not_below_zero(min(income, top) - bottom) for rate, bottom, top in brackets)


def ordinary_tax(status: Status, law: Law, income: Fraction) -> Fraction:
    tops = law.bracket_tops[status]
    if not law.uses_tables or income >= _TAX_TABLE_END:
        return graduated_tax(income, law.rates, tops)
    start, end = _tax_table_row(income)
    return Fraction(whole_dollars(graduated_tax(Fraction(start + end, 2), law.rates, tops)))


def _tax_table_row(income: Fraction) -> tuple[int, int]:
    for start, end in _TAX_TABLE_FIRST_ROWS:
        if income < end:
            return start, end
    width = _NARROW_ROW if income < _TAX_TABLE_NARROW_ROWS_END else _WIDE_ROW
    start = income // width * width
    return start, start + width


@dataclass(frozen=True)
class EicColumn:
    """The earned income credit for one filing status and number of children."""

    rate: Fraction
    maximum: Fraction
    phase_out_start: Fraction
    phase_out_rate: Fraction

    def by_formula(self, income: Fraction) -> Fraction:
        ceiling = self.maximum - not_below_zero(income - self.phase_out_start) * self.phase_out_rate
        return not_below_zero(min(income * self.rate, ceiling))

    def by_table(self, income: Fraction) -> Fraction:
        table_end = whole_dollars(self.phase_out_start + self.maximum / self.phase_out_rate)
        if not ONE <= income < table_end:
            return ZERO
        multiple = income // _WIDE_ROW * _WIDE_ROW
        start, end = max(multiple, 1), min(multiple + _WIDE_ROW, table_end)
        if self._reaches_maximum_between(start, end):
            return self.maximum
        return Fraction(whole_dollars(self.by_formula(Fraction(start + end, 2))))

    def _reaches_maximum_between(self, start: int, end: int) -> bool:
        plateau_start = self.maximum / self.rate
        return plateau_start <= self.phase_out_start and plateau_start < end and start < self.phase_out_start


def eic_column(status: Status, law: Law, children: int) -> EicColumn:
    index = min(children, len(law.eic_rates) - 1)
    starts = law.eic_joint_phase_out_starts if status is Status.JOINT else law.eic_phase_out_starts
    return EicColumn(law.eic_rates[index], law.eic_maximums[index], starts[index], law.eic_phase_out_rates[index])
