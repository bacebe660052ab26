"""Withholding and estimated payments."""

from __future__ import annotations

from fractions import Fraction

from tax_documents import Kind, amount_total, box_total, exact_box_total
from tax_household import Filer, Household
from tax_law import Law
from tax_money import Lines, not_below_zero, total

_FORMS_1099 = (
    Kind.INTEREST,
    Kind.DIVIDENDS,
    Kind.RETIREMENT,
    Kind.GOVERNMENT,
    Kind.BROKER,
    Kind.NONEMPLOYEE,
    Kind.PAYMENT_CARD,
    Kind.MISCELLANEOUS,
)


def payment_lines(home: Household, law: Law, lines: Lines) -> Lines:
    on_1099s = total(box_total(home.papers(kind), "4") for kind in _FORMS_1099)
    payments = home.papers(Kind.ESTIMATED_PAYMENT)
    federal_payments = [payment for payment in payments if payment.text("Kind of tax").startswith("federal")]
    return {
        "1040.25a": box_total(home.papers(Kind.W2), "2"),
        "1040.25b": on_1099s + law.line(exact_box_total(home.papers(Kind.SOCIAL_SECURITY), "6")),
        "1040.25c": lines["f8959.24"] + box_total(home.papers(Kind.GAMBLING), "4"),
        "1040.26": amount_total(federal_payments, "Amount paid"),
        "sch3.11": total(_excess_social_security(home, law, filer) for filer in home.filers),
    }


def _excess_social_security(home: Household, law: Law, filer: Filer) -> Fraction:
    """What one employer withholds above the maximum is for that employer to refund."""
    maximum = law.wage_base * law.employee_social_security_rate
    withheld = total(min(form.box("4") + form.coded(["A", "M"]), maximum) for form in home.papers(Kind.W2, filer))
    return law.line(not_below_zero(withheld - maximum))
