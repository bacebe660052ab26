"""Bills an account as POLICY.md documents it. Money is in whole minor units."""

from __future__ import annotations

import calendar
import json
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any

Json = dict[str, Any]

CATALOGUE: Json = json.loads(Path("/srv/billing/catalogue.json").read_text())
PLANS = {plan["id"]: plan for plan in CATALOGUE["plans"]}
COUPONS = {coupon["code"]: coupon for coupon in CATALOGUE["coupons"]}
COUNTRIES = {country["code"]: country for country in CATALOGUE["countries"]}


@dataclass(frozen=True)
class State:
    plan: str
    seats: int
    active: bool = True


@dataclass
class Change:
    event: Json
    local_time: datetime
    before: State
    after: State


@dataclass
class Period:
    number: int
    start: date
    end: date
    opening: State
    closing: State
    usage: dict[str, int]
    # Every coupon redeemed by the period's end, with the number of the period in which it was.
    redeemed: list[tuple[Json, int]]
    changes: list[Change] = field(default_factory=list)
    credit_granted: int = 0

    @property
    def days(self) -> int:
        return (self.end - self.start).days


def divide(numerator: int, denominator: int) -> int:
    """Rounds halves away from zero."""
    size = (2 * abs(numerator) + denominator) // (2 * denominator)
    return size if numerator >= 0 else -size


def months_later(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


def state_after(state: State, event: Json) -> State:
    if event["type"] == "plan":
        return replace(state, plan=event["plan"])
    if event["type"] == "seats":
        return replace(state, seats=event["seats"])
    return replace(state, active=event["type"] == "resume")


def periods_of(account: Json) -> list[Period]:
    first_day = date.fromisoformat(account["start"])
    offset = timedelta(hours=account["utc_offset"])
    events = [(datetime.fromisoformat(event["at"].rstrip("Z")) + offset, event) for event in account["events"]]
    state = State(account["plan"], account["seats"])
    periods: list[Period] = []
    for index, usage in enumerate(account["usage"]):
        start, end = months_later(first_day, index), months_later(first_day, index + 1)
        period = Period(index + 1, start, end, state, state, usage, list(periods[-1].redeemed) if periods else [])
        for local_time, event in events:
            if not start <= local_time.date() < end:
                continue
            if event["type"] == "coupon":
                period.redeemed.append((COUPONS[event["code"]], period.number))
            elif event["type"] == "credit":
                period.credit_granted += event["amount"]
            else:
                before, state = state, state_after(state, event)
                period.changes.append(Change(event, local_time, before, state))
        period.closing = state
        periods.append(period)
    return periods


def rate(account: Json, state: State) -> int:
    if not state.active:
        return 0
    plan = PLANS[state.plan]
    base_fee: int = plan["base_fee"][account["currency"]]
    seat_price: int = plan["seat_price"][account["currency"]]
    paid_seats: int = max(0, state.seats - plan["included_seats"])
    return base_fee + seat_price * paid_seats


def proration(account: Json, period: Period, change: Change) -> int:
    remaining_days = (period.end - change.local_time.date()).days
    credit = divide(rate(account, change.before) * remaining_days, period.days)
    charge = divide(rate(account, change.after) * remaining_days, period.days)
    return charge - credit


def usage_charge(account: Json, period: Period, meter: Json) -> int:
    allowance = PLANS[period.closing.plan]["allowance"][meter["id"]]
    overage = max(0, period.usage[meter["id"]] - allowance)
    hundredths = priced = 0
    for tier in meter["tiers"]:
        reached = overage if tier["up_to"] is None else min(overage, tier["up_to"])
        hundredths += (reached - priced) * tier["per_100"][account["currency"]]
        priced = reached
    return divide(hundredths, 100)


def discount(period: Period, subtotal: int) -> int:
    running = [coupon for coupon, number in period.redeemed if period.number < number + coupon["periods"]]
    left = discountable = max(0, subtotal)
    for coupon in running:
        left -= divide(left * coupon.get("percent_off", 0), 100)
    for coupon in running:
        left = max(0, left - coupon.get("amount_off", 0))
    return discountable - left


def bill(account: Json) -> list[int]:
    """The total of each invoice."""
    totals = []
    balance = 0
    for period in periods_of(account):
        subtotal = subscription = rate(account, period.opening)
        if period.number == 1:
            subtotal -= divide(subscription * account["trial_days"], period.days)
        subtotal += sum(proration(account, period, change) for change in period.changes)
        subtotal += sum(usage_charge(account, period, meter) for meter in CATALOGUE["meters"])
        net = subtotal - discount(period, subtotal)
        tax = divide(net * COUNTRIES[account["country"]]["tax_basis_points"], 10000)
        balance += period.credit_granted
        credit_applied = min(balance, max(0, net + tax))
        balance -= credit_applied
        totals.append(net + tax - credit_applied)
    return totals


def solve(account_id: str, account_dir: str) -> dict[str, int]:
    account = json.loads(Path(account_dir, "account.json").read_text())
    return {str(number): total for number, total in enumerate(bill(account), 1)}
