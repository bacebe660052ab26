"""Form 8949 and Schedule D."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import timedelta
from fractions import Fraction

from tax_documents import Kind, amount_total, box_total, is_check_mark, parse_amount, parse_date
from tax_household import Household
from tax_law import Law
from tax_layouts import Row
from tax_money import ZERO, Lines, not_below_zero, total


@dataclass(frozen=True)
class _Sale:
    gain: Fraction
    interest: Fraction
    is_long_term: bool
    is_collectible: bool


def schedule_d(home: Household, law: Law) -> Lines:
    sales = _sales(home, law)
    dividends = home.papers(Kind.DIVIDENDS)
    carryovers = home.papers(Kind.LOSS_CARRYOVER)
    short_carryover = amount_total(carryovers, f"Short-term capital loss carried over to {law.year}")
    long_carryover = amount_total(carryovers, f"Long-term capital loss carried over to {law.year}")
    short_term = total(sale.gain for sale in sales if not sale.is_long_term) - short_carryover
    long_term = total(sale.gain for sale in sales if sale.is_long_term) + box_total(dividends, "2a") - long_carryover
    net = short_term + long_term

    # Losses go first against the gain with the highest rate, and then against section 1250 gain.
    collectibles = total(sale.gain for sale in sales if sale.is_long_term and sale.is_collectible)
    collectibles += box_total(dividends, "2d") - long_carryover + min(short_term, ZERO)
    real_estate = box_total(dividends, "2b") + min(collectibles, ZERO)
    has_net_gain = min(long_term, net) > 0
    return {
        "schD.7": short_term,
        "schD.15": long_term,
        "schD.16": net,
        "schD.18": not_below_zero(collectibles) if has_net_gain else ZERO,
        "schD.19": not_below_zero(real_estate) if has_net_gain else ZERO,
        "1040.7": max(net, -law.capital_loss_limit[home.status]),
    }


def market_discount(home: Household, law: Law) -> Fraction:
    """The part of the gain on bonds that is taxed as interest."""
    return total(sale.interest for sale in _sales(home, law))


def preferential_income(lines: Lines) -> Fraction:
    """Qualified dividends and net capital gain."""
    return lines["1040.3a"] + not_below_zero(min(lines["schD.15"], lines["schD.16"]))


def _sales(home: Household, law: Law) -> list[_Sale]:
    records = [row for record in home.papers(Kind.BASIS_RECORD) for row in record.rows]
    bases = {row["Description of property"].lower(): _cell(law, row, "Cost or other basis") for row in records}
    return [_sale(law, lot, bases) for form in home.papers(Kind.BROKER) for lot in form.rows]


def _cell(law: Law, row: Row, column: str) -> Fraction:
    return law.line(parse_amount(row.get(column, "")))


def _sale(law: Law, lot: Row, recorded_bases: dict[str, Fraction]) -> _Sale:
    basis = _cell(law, lot, "1e Cost or other basis")
    if not basis and is_check_mark(lot.get("5 Noncovered security", "")):
        basis = recorded_bases.get(lot["1a Description of property"].lower(), ZERO)
    gain = _cell(law, lot, "1d Proceeds") - basis
    interest = min(_cell(law, lot, "1f Accrued market discount"), not_below_zero(gain))
    gain += _cell(law, lot, "1g Wash sale loss disallowed") - interest
    return _Sale(gain, interest, _is_long_term(lot), is_check_mark(lot.get("3 Collectibles", "")))


def _is_long_term(lot: Row) -> bool:
    """Inherited, or held for more than a year, counted from the day after the purchase (Revenue Ruling 66-7)."""
    acquired = lot["1b Date acquired"].lower()
    if acquired == "inherited":
        return True
    if acquired == "various":
        return lot["2 Term"].lower() == "long-term"
    first_day = parse_date(acquired) + timedelta(days=1)
    sold = parse_date(lot["1c Date sold or disposed"])
    return (sold.year, sold.month, sold.day) >= (first_day.year + 1, first_day.month, first_day.day)
