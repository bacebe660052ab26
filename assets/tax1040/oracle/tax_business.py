"""Sole proprietorships, Schedules K-1, rentals and royalties."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from tax_documents import Document, Kind, amount_total, box_total
from tax_home_office import home_office
from tax_household import Filer, Household
from tax_law import Law
from tax_money import ZERO, Lines, total

_STATEMENT = "Section 199A statement: "
_SERVICE_LABEL = "Specified service trade or business"
_PROPERTY_LABEL = "Unadjusted basis (UBIA) of qualified property"
_UNALLOWED_LABEL = "Passive loss unallowed in earlier years"


class Participation(Enum):
    MATERIAL = auto()
    ACTIVE_RENTAL = auto()
    PASSIVE = auto()
    PORTFOLIO = auto()


@dataclass(frozen=True)
class Trade:
    """What section 199A asks about a trade or business."""

    wages_paid: Fraction
    property_basis: Fraction
    is_specified_service: bool


@dataclass(frozen=True)
class Activity:
    """One source of profit or loss, and the line that reports it. A passive profit is net of earlier years' losses."""

    owner: Filer
    line: str
    profit: Fraction
    participation: Participation
    self_employment: Fraction = ZERO
    trade: Trade | None = None
    # Only a sole proprietorship has these.
    books: Document | None = None

    @property
    def is_passive(self) -> bool:
        return self.participation in (Participation.ACTIVE_RENTAL, Participation.PASSIVE)


def read_activities(home: Household, law: Law) -> list[Activity]:
    activities = [_proprietorship(home, law, books) for books in home.papers(Kind.BUSINESS_BOOKS)]
    activities += [_rental(home, books) for books in home.papers(Kind.RENTAL_BOOKS)]
    for form in home.papers(Kind.MISCELLANEOUS):
        activities.append(Activity(home.filer_named_on(form), "schE.26", form.box("2"), Participation.PORTFOLIO))
    for k1 in home.papers(Kind.PARTNERSHIP):
        activities += _partnership(home.filer_named_on(k1), k1)
    for k1 in home.papers(Kind.S_CORPORATION):
        activities += _pass_through(home.filer_named_on(k1), k1, "Shareholder", ZERO)
    return activities


def schedule_c(home: Household, law: Law) -> Lines:
    ledgers = home.papers(Kind.BUSINESS_BOOKS)
    gross_income = total(_gross_income(home, books) for books in ledgers)
    expenses = total(_business_expenses(law, books) for books in ledgers)
    offices = [home_office(home, law, books, _tentative_profit(home, law, books)) for books in ledgers]
    office_expenses = total(office.deduction for office in offices)
    return {
        "schC.7": gross_income,
        "schC.28": expenses,
        "schC.30": office_expenses,
        "f8829.43": total(office.operating_carryover for office in offices),
        "sch1.3": gross_income - expenses - office_expenses,
    }


def _gross_income(home: Household, books: Document) -> Fraction:
    fees = box_total(home.business_papers(Kind.NONEMPLOYEE, books, "Doing business as"), "1")
    cards = home.business_papers(Kind.PAYMENT_CARD, books, "Doing business as")
    reported_twice = amount_total(cards, "Part of box 1a that a Form 1099-NEC reports too")
    receipts = books.booked("Income") + fees + box_total(cards, "1a") - reported_twice
    return receipts - books.booked("Contra-income") - books.booked("Cost of sales")


def _business_expenses(law: Law, books: Document) -> Fraction:
    meals = books.booked("Expense", "Business meals")
    return books.booked("Expense") - meals + law.line(meals * law.meals_rate)


def _tentative_profit(home: Household, law: Law, books: Document) -> Fraction:
    return _gross_income(home, books) - _business_expenses(law, books)


def _proprietorship(home: Household, law: Law, books: Document) -> Activity:
    profit = _tentative_profit(home, law, books)
    profit -= home_office(home, law, books, profit).deduction
    trade = Trade(
        wages_paid=books.booked("Expense", "Wages paid"),
        property_basis=books.amount(_PROPERTY_LABEL),
        is_specified_service=books.is_checked(_SERVICE_LABEL),
    )
    return Activity(home.filer_named_on(books), "sch1.3", profit, Participation.MATERIAL, profit, trade, books)


def _rental(home: Household, books: Document) -> Activity:
    is_active = books.is_checked("Owner actively participates")
    participation = Participation.ACTIVE_RENTAL if is_active else Participation.PASSIVE
    forms = [form for form in home.papers(Kind.MISCELLANEOUS) if form.text("Property") == books.text("Property")]
    profit = books.booked("Income") + box_total(forms, "1") - books.booked("Expense") - books.amount(_UNALLOWED_LABEL)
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
    profit = k1.box("1") - k1.amount(_UNALLOWED_LABEL)
    business = Activity(owner, "schE.32", profit, participation, self_employment, trade)
    real_estate = Activity(owner, "schE.32", k1.box("2"), Participation.PASSIVE)
    return [business, real_estate]
