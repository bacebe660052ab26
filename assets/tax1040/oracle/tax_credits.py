"""The nonrefundable credits, in the order in which they use up the tax."""

from __future__ import annotations

from fractions import Fraction

from tax_care import care_credit
from tax_documents import Kind, box_total
from tax_family_credits import dependent_credits
from tax_household import Filer, Household, Person, Status
from tax_law import Law
from tax_money import ZERO, Lines, left_after_phase_out, not_below_zero, total

_ELECTIVE_DEFERRAL_CODES = ("D", "E", "F", "G", "H", "S", "AA", "BB", "EE")


def credit_lines(home: Household, law: Law, lines: Lines) -> Lines:
    agi = lines["1040.11"]
    opportunity, lifetime = _education_credits(home, law, agi)
    refundable_opportunity = opportunity * law.aotc_refundable_rate
    for_dependents = dependent_credits(home, law, agi)
    claims = {
        "sch3.1": lines["sch3.1"],
        "sch3.2": care_credit(home, law, lines),
        "sch3.6d": _elderly_credit(home, law, lines),
        "sch3.3": opportunity - refundable_opportunity + lifetime,
        "sch3.4": _savers_credit(home, law, agi),
        "1040.19": for_dependents,
    }
    allowed: Lines = {}
    for line_id, claim in claims.items():
        allowed[line_id] = min(claim, lines["1040.18"] - total(allowed.values()))
    all_credits = total(allowed.values())
    return {
        **allowed,
        "f8863.7": opportunity,
        "f8863.18": lifetime,
        "sch8812.12": for_dependents,
        "1040.20": all_credits - allowed["1040.19"],
        "1040.21": all_credits,
        "1040.22": lines["1040.18"] - all_credits,
        "1040.29": refundable_opportunity,
    }


def _elderly_credit(home: Household, law: Law, lines: Lines) -> Fraction:
    """Schedule R."""
    elderly_filers = sum(filer.is_elderly for filer in home.filers)
    if not elderly_filers or home.separate_but_together:
        return ZERO
    base = law.elderly_couple_base if elderly_filers == 2 else law.elderly_base[home.status]
    untaxed_benefits = not_below_zero(lines["1040.6a"] - lines["1040.6b"])
    excess = not_below_zero(lines["1040.11"] - law.elderly_phase_out_start[home.status])
    return not_below_zero(base - untaxed_benefits - excess * law.elderly_phase_out_rate) * law.elderly_rate


def _education_credits(home: Household, law: Law, agi: Fraction) -> tuple[Fraction, Fraction]:
    """Form 8863: the American opportunity and lifetime learning credits, after the phase-out."""
    if home.status is Status.SEPARATE or home.is_dependent:
        return ZERO, ZERO
    opportunity = lifetime_expenses = ZERO
    for student in home.people:
        forms = home.papers(Kind.TUITION, student)
        expenses = not_below_zero(box_total(forms, "1") - box_total(forms, "5"))
        if _takes_opportunity_credit(home, law, student):
            second_tier = min(not_below_zero(expenses - law.aotc_tier), law.aotc_tier)
            opportunity += min(expenses, law.aotc_tier) + second_tier * law.aotc_second_tier_rate
        else:
            lifetime_expenses += expenses
    lifetime = min(lifetime_expenses, law.lifetime_learning_expense_limit) * law.lifetime_learning_rate
    start = law.education_phase_out_start[home.status]
    left = left_after_phase_out(agi, start, law.education_phase_out_width[home.status])
    return opportunity * left, lifetime * left


def _takes_opportunity_credit(home: Household, law: Law, student: Person) -> bool:
    return student.prior_aotc_years < law.aotc_years and any(
        form.is_checked("At least half-time student") and not form.is_checked("Graduate student")
        for form in home.papers(Kind.TUITION, student)
    )


def _savers_credit(home: Household, law: Law, agi: Fraction) -> Fraction:
    """Form 8880. On a joint return, both spouses' distributions count against each of them."""
    if home.is_dependent:
        return ZERO
    withdrawals = [form for form in home.papers(Kind.RETIREMENT) if "g" not in form.text("Distribution code(s)")]
    savers = [filer for filer in home.filers if filer.age >= law.saver_minimum_age and not filer.full_time_student]
    net_savings = [not_below_zero(_retirement_savings(home, saver) - box_total(withdrawals, "1")) for saver in savers]
    rates = (rate for rate, top in zip(law.saver_rates, law.saver_tops[home.status]) if agi <= top)
    return total(min(saved, law.saver_contribution_limit) for saved in net_savings) * next(rates, ZERO)


def _retirement_savings(home: Household, filer: Filer) -> Fraction:
    deferrals = total(form.coded(_ELECTIVE_DEFERRAL_CODES) for form in home.papers(Kind.W2, filer))
    return deferrals + box_total(home.papers(Kind.IRA, filer), "1", "10")
