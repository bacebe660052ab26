"""Sole proprietorships, Schedules K-1 and rentals, and the self-employment tax on them."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from tax_documents import Document, Kind, box_total
from tax_household import Filer, Household
from tax_law import Law
from tax_money import ZERO, Lines, not_below_zero, total

_STATEMENT = "Section 199A statement: "
_SERVICE_LABEL = "Specified service trade or business"
_PROPERTY_LABEL = "Unadjusted basis (UBIA) of qualified property"


class Participation(Enum):
    MATERIAL = auto()
    ACTIVE_RENTAL = auto()
    PASSIVE = auto()


@dataclass(frozen=True)
class Trade:
    """What section 199A asks about a trade or business."""

    wages_paid: Fraction
    property_basis: Fraction
    is_specified_service: bool


@dataclass(frozen=True)
class Activity:
    """One source of profit or loss, and the line that reports it."""

    owner: Filer
    line: str
    profit: Fraction
    participation: Participation
    self_employment: Fraction = ZERO
    trade: Trade | None = None

    @property
    def is_passive(self) -> bool:
        return self.participation is not Participation.MATERIAL


@dataclass(frozen=True)
class SelfEmployment:
    """One filer's Schedule SE."""

    profit: Fraction
    net_earnings: Fraction
    tax: Fraction

    @property
    def deduction(self) -> Fraction:
        return self.tax / 2

    @property
    def earned_income(self) -> Fraction:
        return self.profit - self.deduction


def read_activities(home: Household, law: Law) -> list[Activity]:
    activities = [_proprietorship(home, law, books) for books in home.papers(Kind.BUSINESS_BOOKS)]
    activities += [_rental(home, books) for books in home.papers(Kind.RENTAL_BOOKS)]
    for k1 in home.papers(Kind.PARTNERSHIP):
        activities += _partnership(home.filer_named_on(k1), k1)
    for k1 in home.papers(Kind.S_CORPORATION):
        activities += _pass_through(home.filer_named_on(k1), k1, "Shareholder", ZERO)
    return activities


def schedule_c(home: Household, law: Law) -> Lines:
    ledgers = home.papers(Kind.BUSINESS_BOOKS)
    gross_income = total(_gross_income(home, books) for books in ledgers)
    expenses = total(_business_expenses(law, books) for books in ledgers)
    return {"schC.7": gross_income, "schC.28": expenses, "sch1.3": gross_income - expenses}


def schedule_se(home: Household, law: Law, filer: Filer) -> SelfEmployment:
    profit = total(activity.self_employment for activity in read_activities(home, law) if activity.owner == filer)
    net_earnings = profit * law.net_earnings_rate
    if net_earnings < law.net_earnings_minimum:
        return SelfEmployment(profit, ZERO, ZERO)
    wage_base_left = not_below_zero(law.wage_base - box_total(home.papers(Kind.W2, filer), "3", "7"))
    social_security = min(net_earnings, wage_base_left) * law.self_employed_social_security_rate
    return SelfEmployment(profit, net_earnings, social_security + net_earnings * law.self_employed_medicare_rate)


def self_employment_lines(home: Household, law: Law) -> Lines:
    schedules = [schedule_se(home, law, filer) for filer in home.filers]
    return {
        "schSE.6": total(schedule.net_earnings for schedule in schedules),
        "sch2.4": total(schedule.tax for schedule in schedules),
        "sch1.15": total(schedule.deduction for schedule in schedules),
    }


def _gross_income(home: Household, books: Document) -> Fraction:
    forms = home.papers(Kind.NONEMPLOYEE, home.filer_named_on(books))
    own_forms = [form for form in forms if form.text("Doing business as") == books.text("Business name")]
    receipts = books.booked("Income") + box_total(own_forms, "1")
    return receipts - books.booked("Contra-income") - books.booked("Cost of sales")


def _business_expenses(law: Law, books: Document) -> Fraction:
    meals = books.booked("Expense", "Business meals")
    return books.booked("Expense") - meals + meals * law.meals_rate


def _proprietorship(home: Household, law: Law, books: Document) -> Activity:
    profit = _gross_income(home, books) - _business_expenses(law, books)
    trade = Trade(
        wages_paid=books.booked("Expense", "Wages paid"),
        property_basis=books.amount(_PROPERTY_LABEL),
        is_specified_service=books.is_checked(_SERVICE_LABEL),
    )
    return Activity(home.filer_named_on(books), "sch1.3", profit, Participation.MATERIAL, profit, trade)


def _rental(home: Household, books: Document) -> Activity:
    is_active = books.is_checked("Owner actively participates")
    participation = Participation.ACTIVE_RENTAL if is_active else Participation.PASSIVE
    profit = books.booked("Income") - books.booked("Expense")
    return Activity(home.filer_named_on(books), "schE.26", profit, participation)


def _partnership(owner: Filer, k1: Document) -> list[Activity]:
    """Guaranteed payments are part of box 14, but are never passive and never qualified business income."""
    guaranteed = k1.box("4a")
    payments = Activity(owner, "schE.32", guaranteed, Participation.MATERIAL, guaranteed)
    return [payments, *_pass_through(owner, k1, "Partner", k1.box("14") - guaranteed)]


def _pass_through(owner: Filer, k1: Document, role: str, self_employment: Fraction) -> list[Activity]:
    is_material = k1.is_checked(f"{role} materially participates")
    participation = Participation.MATERIAL if is_material else Participation.PASSIVE
    trade = Trade(
        wages_paid=k1.amount(_STATEMENT + "W-2 wages"),
        property_basis=k1.amount(_STATEMENT + _PROPERTY_LABEL),
        is_specified_service=k1.is_checked(_STATEMENT + _SERVICE_LABEL),
    )
    business = Activity(owner, "schE.32", k1.box("1"), participation, self_employment, trade)
    real_estate = Activity(owner, "schE.32", k1.box("2"), Participation.PASSIVE)
    return [business, real_estate]
