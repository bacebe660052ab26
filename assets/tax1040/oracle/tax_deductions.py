"""The standard deduction, Schedule A, and the choice between them."""

from __future__ import annotations

from datetime import date
from fractions import Fraction

from tax_agi import earned_income
from tax_documents import Kind, amount_total, box_total
from tax_home_office import HOME_INTEREST, HOME_TAXES, taken_by_offices
from tax_household import Household
from tax_law import Law
from tax_marketplace import premiums_borne
from tax_money import ZERO, Lines, not_below_zero, share, total
from tax_owner_deductions import HEALTH_PREMIUMS_PAID

_LAST_DAY_OF_OLDER_MORTGAGES = date(2017, 12, 15)


def deduction_lines(home: Household, law: Law, lines: Lines) -> Lines:
    """Line 12 and Schedule A, and the part of line 12 that the minimum tax adds back."""
    standard = _standard_deduction(home, law, lines)
    itemized = _schedule_a(home, law, lines)
    if itemized["schA.17"] > standard:
        return {**itemized, "1040.12": itemized["schA.17"], "f6251.2a": itemized["schA.7"]}
    return {**dict.fromkeys(itemized, ZERO), "1040.12": standard, "f6251.2a": standard}


def _standard_deduction(home: Household, law: Law, lines: Lines) -> Fraction:
    if home.spouse_itemizes:
        return ZERO
    basic = law.standard_deduction[home.status]
    if home.is_dependent:
        earned = earned_income(home, law, lines) + law.dependent_earnings_addition
        basic = min(basic, max(earned, law.dependent_minimum_deduction))
    boxes_checked = sum(filer.is_elderly + filer.blind for filer in home.filers)
    return basic + boxes_checked * law.aged_or_blind_addition[home.status]


def _schedule_a(home: Household, law: Law, lines: Lines) -> Lines:
    agi = not_below_zero(lines["1040.11"])
    gambling_losses = amount_total(home.papers(Kind.GAMBLING_LOG), "Losses in the year")
    schedule = {
        "schA.4": not_below_zero(_medical_expenses(home, law, lines) - law.line(agi * law.medical_floor)),
        "schA.7": law.line(min(_state_and_local_taxes(home, law), _state_tax_cap(home, law, agi))),
        "schA.10": law.line(_mortgage_interest(home, law)),
        "schA.14": _gifts(home, law, agi),
        "schA.16": min(gambling_losses, lines["sch1.8b"]),
    }
    return {**schedule, "schA.17": total(schedule.values())}


def _medical_expenses(home: Household, law: Law, lines: Lines) -> Fraction:
    statements = home.papers(Kind.MEDICAL, *home.people)
    paid = amount_total(statements, "Paid by patient")
    reimbursed = amount_total(statements, "Reimbursed to patient by insurance")
    benefits = home.papers(Kind.SOCIAL_SECURITY)
    medicare = total(form.exact_amount("Medicare Part B premiums deducted from your benefits") for form in benefits)
    proprietors = amount_total(home.papers(Kind.HEALTH_PREMIUMS), HEALTH_PREMIUMS_PAID) - lines["sch1.17"]
    return law.line(paid - reimbursed + medicare + proprietors + premiums_borne(home, law, lines))


def _state_tax_cap(home: Household, law: Law, agi: Fraction) -> Fraction:
    cap = law.state_tax_cap[home.status]
    excess = not_below_zero(agi - law.state_tax_phase_down_start[home.status])
    room_to_fall = not_below_zero(cap - law.state_tax_lowest_cap[home.status])
    return cap - min(excess * law.state_tax_phase_down_rate[home.status], room_to_fall)


def _state_and_local_taxes(home: Household, law: Law) -> Fraction:
    withheld = (
        box_total(home.papers(Kind.W2), "17", "19")
        + box_total(home.papers(Kind.RETIREMENT), "14")
        + box_total(home.papers(Kind.GOVERNMENT), "11")
        + box_total(home.papers(Kind.NONEMPLOYEE), "5")
        + box_total(home.papers(Kind.GAMBLING), "15")
    )
    payments = [
        payment
        for payment in home.papers(Kind.ESTIMATED_PAYMENT)
        if payment.text("Kind of tax").startswith("state") and payment.day("Date paid").year == law.year
    ]
    receipts = [receipt for receipt in home.papers(Kind.PROPERTY_TAX) if receipt.day("Date paid").year == law.year]
    on_property = not_below_zero(amount_total(receipts, "Tax paid") - taken_by_offices(home, law, HOME_TAXES))
    return withheld + amount_total(payments, "Amount paid") + on_property


def _mortgage_interest(home: Household, law: Law) -> Fraction:
    """Publication 936, Table 1. Older debt has a higher limit, and uses up the limit on newer debt."""
    mortgages = home.papers(Kind.MORTGAGE)
    older = [form for form in mortgages if form.day("Mortgage origination date") <= _LAST_DAY_OF_OLDER_MORTGAGES]
    balance = box_total(mortgages, "2")
    qualified_older = min(box_total(older, "2"), law.older_mortgage_limit[home.status])
    limit = max(qualified_older, law.mortgage_limit[home.status])
    interest = not_below_zero(box_total(mortgages, "1", "6") - taken_by_offices(home, law, HOME_INTEREST))
    return interest if balance <= limit else interest * share(limit, balance)


def _gifts(home: Household, law: Law, agi: Fraction) -> Fraction:
    """Publication 526, Worksheet 2: cash counts first, then goods, then appreciated stock."""
    cash = min(_gifts_of(home, law, "cash", "Amount received"), agi * law.cash_gift_limit)
    noncash_room = not_below_zero(agi * law.noncash_gift_limit - cash)
    goods = min(_gifts_of(home, law, "used clothing", "Fair market value"), noncash_room)
    stock_room = min(noncash_room - goods, agi * law.stock_gift_limit)
    stock = min(_gifts_of(home, law, "appreciated stock", "Fair market value"), stock_room)
    return law.line(cash) + law.line(goods + stock)


def _gifts_of(home: Household, law: Law, description: str, label: str) -> Fraction:
    receipts = [receipt for receipt in home.papers(Kind.GIFT) if receipt.day("Date of gift").year == law.year]
    return total(receipt.amount(label) for receipt in receipts if receipt.text("Kind of gift").startswith(description))
