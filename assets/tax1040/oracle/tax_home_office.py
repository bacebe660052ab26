"""Business use of the home: Form 8829, or the simplified method."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from tax_documents import Document, Kind
from tax_household import Household
from tax_law import Law
from tax_money import ZERO, not_below_zero, share, total

HOME_INTEREST = "Whole home: mortgage interest (also on Form 1098)"
HOME_TAXES = "Whole home: real estate taxes (also on a receipt)"
_OFFICE_AREA = "Office area, square feet"


@dataclass(frozen=True)
class HomeOffice:
    deduction: Fraction = ZERO
    operating_carryover: Fraction = ZERO


def home_office(home: Household, law: Law, books: Document, tentative_profit: Fraction) -> HomeOffice:
    sheet = next(iter(home.business_papers(Kind.HOME_OFFICE, books)), None)
    if sheet is None:
        return HomeOffice()
    if _is_simplified(sheet):
        area = min(sheet.amount(_OFFICE_AREA), law.office_area_limit)
        return HomeOffice(min(area * law.office_rate_per_foot, not_below_zero(tentative_profit)))
    return _form_8829(law, sheet, tentative_profit)


def taken_by_offices(home: Household, law: Law, label: str) -> Fraction:
    """The part of the home's interest or taxes that Form 8829 takes away from Schedule A."""
    sheets = [sheet for sheet in home.papers(Kind.HOME_OFFICE) if not _is_simplified(sheet)]
    return total(_office_share(law, sheet, label) for sheet in sheets)


def _is_simplified(sheet: Document) -> bool:
    return sheet.text("Method") == "simplified"


def _office_share(law: Law, sheet: Document, *labels: str) -> Fraction:
    business_use = share(sheet.amount(_OFFICE_AREA), sheet.amount("Home area, square feet"))
    return law.line(total(map(sheet.amount, labels)) * business_use)


def _form_8829(law: Law, sheet: Document, tentative_profit: Fraction) -> HomeOffice:
    """Interest and taxes may make a loss. Operating expenses, then depreciation, take only the profit that is left."""
    interest_and_taxes = _office_share(law, sheet, HOME_INTEREST, HOME_TAXES)
    operating = (
        sheet.amount("Office alone: direct expenses")
        + _office_share(law, sheet, "Whole home: rent, insurance, utilities and repairs")
        + sheet.amount("Carried over from last year: operating expenses")
    )
    basis = _office_share(law, sheet, "Whole home: basis of the building, without land")
    depreciation = law.line(basis * law.office_depreciation_rate)
    depreciation += sheet.amount("Carried over from last year: depreciation")
    room = not_below_zero(tentative_profit - interest_and_taxes)
    return HomeOffice(interest_and_taxes + min(operating + depreciation, room), not_below_zero(operating - room))
