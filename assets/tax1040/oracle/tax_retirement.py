"""Pensions and IRAs, the basis that Form 8606 recovers, and the tax on early distributions."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from tax_documents import Document, Kind, amount_total, box_total
from tax_household import Filer, Household
from tax_law import Law
from tax_money import ONE, Lines, not_below_zero, share, total

_CONVERTED = "Converted to a Roth IRA (included in box 1)"
_BEFORE_RETIREMENT_AGE = "Paid before the plan's minimum retirement age"

# The codes of box 7.
_EARLY = "1"
_EARLY_SIMPLE = "s"
_EARLY_ROTH = "j"
_INHERITED = "4"
_ROLLED_OVER = "gh"
_ROTH_IRA = "jqt"


@dataclass(frozen=True)
class _Form8606:
    """Parts I and II."""

    taxable_distributions: Fraction
    taxable_conversions: Fraction
    basis_recovered: Fraction


def retirement_income(home: Household, law: Law) -> Lines:
    forms = [form for form in home.papers(Kind.RETIREMENT) if not form.is_checked(_BEFORE_RETIREMENT_AGE)]
    iras = [form for form in forms if _is_ira(form)]
    pensions = [form for form in forms if not _is_ira(form)]
    pooled = [form for filer in home.filers for form in _pooled_iras(home, filer)]
    as_reported = [form for form in iras if form not in pooled and not _has_code(form, _ROTH_IRA)]
    forms_8606 = [_form_8606(home, law, filer) for filer in home.filers]
    distributions = total(form.taxable_distributions for form in forms_8606)
    conversions = total(form.taxable_conversions for form in forms_8606)
    roth_earnings = total(_taxable_roth(home, filer) for filer in home.filers)
    omitted = [form for form in as_reported + pensions if law.omits_fully_taxable and _is_simply_taxable(form)]
    return {
        "1040.4a": box_total((form for form in iras if form not in omitted), "1"),
        "1040.4b": box_total(as_reported, "2a") + distributions + conversions + roth_earnings,
        "1040.5a": box_total((form for form in pensions if form not in omitted), "1"),
        "1040.5b": box_total(pensions, "2a"),
        "f8606.15c": distributions,
        "f8606.18": conversions,
    }


def disability_pension(home: Household, filer: Filer) -> Fraction:
    """Until the plan's retirement age it counts as wages."""
    forms = home.papers(Kind.RETIREMENT, filer)
    return box_total((form for form in forms if form.is_checked(_BEFORE_RETIREMENT_AGE)), "2a")


def undeducted_by_choice(home: Household, filer: Filer) -> Fraction:
    return amount_total(home.papers(Kind.IRA, filer), "Part of box 1 that the participant chooses not to deduct")


def ira_basis_left(home: Household, law: Law, ira_deduction: Fraction) -> Fraction:
    """Form 8606, line 14. A contribution adds to basis whether its deduction was declined or denied."""
    added = box_total(home.papers(Kind.IRA), "1") - ira_deduction
    recovered = total(_form_8606(home, law, filer).basis_recovered for filer in home.filers)
    return _earlier_basis(home.papers(Kind.IRA_BASIS)) + added - recovered


def retirement_withdrawals(home: Household) -> Fraction:
    """What left the filers' retirement accounts for good."""
    return _not_converted([form for form in home.papers(Kind.RETIREMENT) if not _has_code(form, _ROLLED_OVER)])


def early_distribution_tax(home: Household, law: Law, filer: Filer) -> Fraction:
    """One filer's Form 5329."""
    early = _taxable_with_code(home, law, filer, _EARLY) + _taxable_roth(home, filer)
    early_simple = _taxable_with_code(home, law, filer, _EARLY_SIMPLE)
    return law.line(early * law.early_distribution_rate + early_simple * law.early_simple_rate)


def _has_code(form: Document, codes: str) -> bool:
    return any(code in form.text("Distribution code(s)") for code in codes)


def _is_ira(form: Document) -> bool:
    """The payer of a Roth IRA leaves the box unchecked."""
    return form.is_checked("IRA/SEP/SIMPLE") or _has_code(form, _ROTH_IRA)


def _is_simply_taxable(form: Document) -> bool:
    return form.box("2a") == form.box("1") and not form.amount(_CONVERTED)


def _not_converted(forms: list[Document]) -> Fraction:
    return box_total(forms, "1") - amount_total(forms, _CONVERTED)


def _earlier_basis(statements: list[Document]) -> Fraction:
    return amount_total(statements, "Basis in traditional IRAs from earlier years")


def _pooled_iras(home: Household, filer: Filer) -> list[Document]:
    """The distributions that share the basis in the filer's own traditional IRAs."""
    if not home.papers(Kind.IRA_BASIS, filer):
        return []
    forms = home.papers(Kind.RETIREMENT, filer)
    return [form for form in forms if _is_ira(form) and not _has_code(form, _ROTH_IRA + _INHERITED + _ROLLED_OVER)]


def _form_8606(home: Household, law: Law, filer: Filer) -> _Form8606:
    statements = home.papers(Kind.IRA_BASIS, filer)
    forms = _pooled_iras(home, filer)
    distributed, converted = _not_converted(forms), amount_total(forms, _CONVERTED)
    basis = _earlier_basis(statements) + undeducted_by_choice(home, filer)
    value = amount_total(statements, "Value of all traditional, SEP and SIMPLE IRAs on December 31")
    untaxed = min(ONE, share(basis, value + distributed + converted))
    in_distributed, in_converted = law.line(distributed * untaxed), law.line(converted * untaxed)
    return _Form8606(distributed - in_distributed, converted - in_converted, in_distributed + in_converted)


def _taxable_roth(home: Household, filer: Filer) -> Fraction:
    """Form 8606, Part III. Contributions come out first, this year's too."""
    early = [form for form in home.papers(Kind.RETIREMENT, filer) if _has_code(form, _EARLY_ROTH)]
    basis = amount_total(home.papers(Kind.IRA_BASIS, filer), "Basis in Roth IRA contributions")
    return not_below_zero(box_total(early, "1") - basis - box_total(home.papers(Kind.IRA, filer), "10"))


def _taxable_with_code(home: Household, law: Law, filer: Filer, code: str) -> Fraction:
    """The taxable part of the distributions with one code, apart from conversions."""
    pool = _pooled_iras(home, filer)
    forms = [form for form in home.papers(Kind.RETIREMENT, filer) if _has_code(form, code)]
    others = total(not_below_zero(form.box("2a") - form.amount(_CONVERTED)) for form in forms if form not in pool)
    part_of_pool = share(_not_converted([form for form in forms if form in pool]), _not_converted(pool))
    return others + law.line(_form_8606(home, law, filer).taxable_distributions * part_of_pool)
