"""Reads an account into its monthly periods."""

from __future__ import annotations

import calendar
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Plan:
    id: str
    rank: int
    base_fee: dict[str, int]
    seat_price: dict[str, int]
    included_seats: int
    allowance: dict[str, int]


@dataclass(frozen=True)
class Coupon:
    periods: int
    percent_off: int
    amount_off: int


@dataclass(frozen=True)
class State:
    plan: Plan
    seats: int
    active: bool = True


@dataclass
class Change:
    number: int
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
    redeemed: list[tuple[Coupon, int]]
    changes: list[Change] = field(default_factory=list)
    credit_granted: int = 0

    @property
    def days(self) -> int:
        return (self.end - self.start).days


class Catalogue:
    def __init__(self, data: Json) -> None:
        self.data = data
        self.plans: dict[str, Plan] = {
            plan["id"]: Plan(
                plan["id"], rank, plan["base_fee"], plan["seat_price"], plan["included_seats"], plan["allowance"]
            )
            for rank, plan in enumerate(data["plans"])
        }
        self.coupons: dict[str, Coupon] = {
            coupon["code"]: Coupon(coupon["periods"], coupon.get("percent_off", 0), coupon.get("amount_off", 0))
            for coupon in data["coupons"]
        }
        self.tiers: dict[str, list[Json]] = {meter["id"]: meter["tiers"] for meter in data["meters"]}
        self.meters = list(self.tiers)
        self.tax_rates: dict[str, int] = {country["code"]: country["tax_basis_points"] for country in data["countries"]}


class Account:
    def __init__(self, catalogue: Catalogue, data: Json) -> None:
        self.catalogue = catalogue
        self.data = data
        self.currency: str = data["currency"]
        self.trial_days: int = data["trial_days"]
        self.start = date.fromisoformat(data["start"])
        self.initial = State(catalogue.plans[data["plan"]], data["seats"])
        self.periods = periods_of(self)

    @cached_property
    def related(self) -> list[Account]:
        return [Account(self.catalogue, data) for data in self.data.get("related", [])]


def days_in_month(year: int, month: int) -> int:
    return calendar.monthrange(year, month)[1]


def months_later(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, days_in_month(year, month + 1)))


def state_after(catalogue: Catalogue, state: State, event: Json) -> State:
    if event["type"] == "plan":
        return replace(state, plan=catalogue.plans[event["plan"]])
    if event["type"] == "seats":
        return replace(state, seats=event["seats"])
    return replace(state, active=event["type"] == "resume")


def periods_of(account: Account) -> list[Period]:
    offset = timedelta(hours=account.data["utc_offset"])
    events = [(datetime.fromisoformat(event["at"].rstrip("Z")) + offset, event) for event in account.data["events"]]
    state = account.initial
    periods: list[Period] = []
    for index, usage in enumerate(account.data["usage"]):
        start, end = months_later(account.start, index), months_later(account.start, index + 1)
        period = Period(index + 1, start, end, state, state, usage, list(periods[-1].redeemed) if periods else [])
        for local_time, event in events:
            if not start <= local_time.date() < end:
                continue
            if event["type"] == "coupon":
                period.redeemed.append((account.catalogue.coupons[event["code"]], period.number))
            elif event["type"] == "credit":
                period.credit_granted += event["amount"]
            else:
                before, state = state, state_after(account.catalogue, state, event)
                period.changes.append(Change(len(period.changes) + 1, event, local_time, before, state))
        period.closing = state
        periods.append(period)
    return periods
