"""Turns documents into the totals that both engines take as input."""

from collections.abc import Iterable
from datetime import date, timedelta

from protocol import Record

DEDUCTIBLE_SHARE_OF_MEALS = 0.5
LAST_DAY_BEFORE_CAR_LOANS_COUNT = "2024-12-31"


def total(forms: Iterable[Record], box: str, **matching: object) -> float:
    """One box added over the forms whose fields match, as in `total(w2s, "wages", owner="spouse")`."""
    chosen = (form for form in forms if all(getattr(form, name) == value for name, value in matching.items()))
    return float(sum(getattr(form, box, 0) for form in chosen))


def filers(household: Record) -> dict[str, Record]:
    owners = ("taxpayer", "spouse") if household.status == "joint" else ("taxpayer",)
    return {owner: getattr(household, owner) for owner in owners}


def taxable_interest(household: Record) -> float:
    return total(household.interest, "interest") + total(household.interest, "treasury_interest")


def exempt_interest(household: Record) -> float:
    return total(household.interest, "tax_exempt_interest") + total(household.dividends, "exempt_interest_dividends")


def foreign_tax(household: Record) -> float:
    return total([*household.interest, *household.dividends], "foreign_tax")


def taxable_state_refund(household: Record) -> float:
    return total(household.government_payments, "state_refund") if household.itemized_last_year else 0.0


def is_long_term(lot: Record) -> bool:
    first_day, sold = date.fromisoformat(lot.acquired) + timedelta(days=1), date.fromisoformat(lot.sold)
    return (sold.year, sold.month, sold.day) >= (first_day.year + 1, first_day.month, first_day.day)


def gain_on_lots(household: Record, long_term: bool) -> float:
    lots = [lot for form in household.brokerage for lot in form.lots if is_long_term(lot) == long_term]
    return total(lots, "proceeds") - total(lots, "basis") + total(lots, "wash_sale_disallowed")


def short_term_gain(household: Record) -> float:
    return gain_on_lots(household, long_term=False) - float(household.short_term_loss_carryover)


def long_term_gain(household: Record) -> float:
    distributions = total(household.dividends, "capital_gain_distributions")
    return gain_on_lots(household, long_term=True) + distributions - float(household.long_term_loss_carryover)


def gross_income(business: Record) -> float:
    receipts = total(business.forms_1099_nec, "compensation") + business.other_receipts
    return float(receipts - business.returns_and_allowances - business.cost_of_goods_sold)


def deductible_expenses(business: Record) -> float:
    disallowed_meals = total(business.expenses, "amount", category="meals") * (1 - DEDUCTIBLE_SHARE_OF_MEALS)
    return total(business.expenses, "amount") - disallowed_meals


def business_profit(household: Record, owner: str) -> float:
    return sum(
        gross_income(books) - deductible_expenses(books) for books in household.businesses if books.owner == owner
    )


def k1_income(household: Record) -> float:
    return total(household.k1s, "ordinary_income") + total(household.k1s, "guaranteed_payments")


def retirement_withdrawals(household: Record) -> float:
    return total((paid for paid in household.retirement if paid.code != "G"), "gross_distribution")


def business_wages_paid(household: Record, owner: str) -> float:
    books = [business for business in household.businesses if business.owner == owner]
    expenses = [expense for business in books for expense in business.expenses]
    return total(expenses, "amount", category="wages") + total(household.k1s, "w2_wages", owner=owner)


def rental_profit(household: Record) -> float:
    return sum(rental.rents - total(rental.expenses, "amount") for rental in household.rentals)


def state_income_tax(household: Record) -> float:
    withheld = total([*household.w2s, *household.retirement], "state_withheld") + total(household.w2s, "local_withheld")
    return withheld + total(household.estimated_payments, "amount", authority="state")


def unreimbursed_medical(household: Record) -> float:
    premiums = total(household.social_security, "medicare_premiums")
    return total(household.medical, "amount") - total(household.medical, "reimbursed") + premiums


def car_loan_interest(household: Record) -> float:
    recent = (loan for loan in household.car_loans if loan.originated > LAST_DAY_BEFORE_CAR_LOANS_COUNT)
    return total(recent, "interest", new_vehicle=True, assembled_in_us=True)


def is_qualifying_child(dependent: Record) -> bool:
    related = dependent.relationship in ("child", "grandchild", "sibling")
    young = dependent.age < (24 if dependent.full_time_student else 19)
    return bool(related and dependent.months_in_home > 6 and (young or dependent.disabled))


def needs_care(dependent: Record) -> bool:
    return bool(dependent.months_in_home > 6 and (dependent.age < 13 or dependent.disabled))


def care_expenses(household: Record) -> float:
    return float(sum(paid.amount for paid in household.care if needs_care(household.dependents[paid.dependent])))


def net_tuition(form: Record) -> float:
    return max(0.0, float(form.tuition - form.scholarships))


def earns_aotc(form: Record) -> bool:
    return bool(form.half_time and not form.graduate and form.prior_aotc_years < 4)
