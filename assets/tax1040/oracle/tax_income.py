"""The income that is read from the information returns, and the taxable part of Social Security."""

from __future__ import annotations

from datetime import date, timedelta
from fractions import Fraction

from tax_documents import TAX_YEAR, Kind, amount_total, box_total, parse_amount, parse_date
from tax_household import Household
from tax_law import Law
from tax_money import ZERO, Lines, not_below_zero


def interest_and_dividends(home: Household) -> Lines:
    interest = home.papers(Kind.INTEREST)
    dividends = home.papers(Kind.DIVIDENDS)
    from_k1s = box_total(home.papers(Kind.PARTNERSHIP), "5") + box_total(home.papers(Kind.S_CORPORATION), "4")
    return {
        "1040.2a": box_total(interest, "8") + box_total(dividends, "12"),
        # Market discount adds to interest, and amortized bond premium offsets it.
        "1040.2b": box_total(interest, "1", "3", "10") - box_total(interest, "11") + from_k1s,
        "1040.3a": box_total(dividends, "1b"),
        "1040.3b": box_total(dividends, "1a"),
    }


def retirement_income(home: Household) -> Lines:
    forms = home.papers(Kind.RETIREMENT)
    iras = [form for form in forms if form.is_checked("IRA/SEP/SIMPLE")]
    pensions = [form for form in forms if not form.is_checked("IRA/SEP/SIMPLE")]
    return {
        "1040.4a": box_total(iras, "1"),
        "1040.4b": box_total(iras, "2a"),
        "1040.5a": box_total(pensions, "1"),
        "1040.5b": box_total(pensions, "2a"),
        "1040.6a": box_total(home.papers(Kind.SOCIAL_SECURITY), "5"),
    }


def government_payments(home: Household) -> Lines:
    forms = home.papers(Kind.GOVERNMENT)
    return {
        "sch1.1": box_total(forms, "2") if home.itemized_last_year else ZERO,
        "sch1.7": box_total(forms, "1"),
        "sch1.9": box_total(forms, "5", "6"),
    }


def schedule_d(home: Household, law: Law) -> Lines:
    carryovers = home.papers(Kind.LOSS_CARRYOVER)
    short_term = -amount_total(carryovers, f"Short-term capital loss carried over to {TAX_YEAR}")
    long_term = -amount_total(carryovers, f"Long-term capital loss carried over to {TAX_YEAR}")
    long_term += box_total(home.papers(Kind.DIVIDENDS), "2a")
    for lot in (lot for form in home.papers(Kind.BROKER) for lot in form.rows):
        gain = parse_amount(lot["1d Proceeds"]) - parse_amount(lot["1e Cost or other basis"])
        gain += parse_amount(lot["1g Wash sale loss disallowed"])
        if _is_long_term(parse_date(lot["1b Date acquired"]), parse_date(lot["1c Date sold or disposed"])):
            long_term += gain
        else:
            short_term += gain
    net = short_term + long_term
    return {
        "schD.7": short_term,
        "schD.15": long_term,
        "schD.16": net,
        "1040.7": max(net, -law.capital_loss_limit[home.status]),
    }


def preferential_income(lines: Lines) -> Fraction:
    """Qualified dividends and net capital gain."""
    return lines["1040.3a"] + not_below_zero(min(lines["schD.15"], lines["schD.16"]))


def taxable_benefits(home: Household, law: Law, lines: Lines, other_income: Fraction) -> Fraction:
    """The Social Security Benefits Worksheet, given all other income less adjustments."""
    benefits = not_below_zero(lines["1040.6a"])
    provisional_income = other_income + lines["1040.2a"] + benefits / 2
    base = ZERO if home.separate_but_together else law.benefits_base[home.status]
    adjusted_base = ZERO if home.separate_but_together else law.benefits_adjusted_base[home.status]
    lower_tier = not_below_zero(min(provisional_income, adjusted_base) - base)
    upper_tier = not_below_zero(provisional_income - adjusted_base)
    taxable = min(lower_tier, benefits) * law.benefits_lower_rate + upper_tier * law.benefits_upper_rate
    return min(taxable, benefits * law.benefits_upper_rate)


def _is_long_term(acquired: date, sold: date) -> bool:
    """Held for more than a year, counted from the day after the purchase (Revenue Ruling 66-7)."""
    first_day = acquired + timedelta(days=1)
    return (sold.year, sold.month, sold.day) >= (first_day.year + 1, first_day.month, first_day.day)
