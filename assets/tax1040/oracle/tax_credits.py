"""The nonrefundable credits, in the order in which they use up the tax."""

from __future__ import annotations

from fractions import Fraction

from tax_care import care_credit
from tax_child_income import is_taxed_as_child
from tax_documents import Kind, amount_total, box_total
from tax_family_credits import dependent_credits
from tax_household import Filer, Household, Person, Status
from tax_law import Law
from tax_money import ZERO, Lines, left_after_phase_out, not_below_zero, sum_lines, total
from tax_retirement import retirement_withdrawals

_ELECTIVE_DEFERRAL_CODES = ("D", "E", "F", "G", "H", "S", "AA", "BB", "EE")


def credit_lines(home: Household, law: Law, lines: Lines) -> Lines:
    agi = lines["1040.11"]
    opportunity, lifetime = _education_credits(home, law, agi)
    refundable_opportunity = ZERO if is_taxed_as_child(home) else law.line(opportunity * law.aotc_refundable_rate)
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


def foreign_tax_credit(home: Household, lines: Lines) -> Fraction:
    """Without Form 1116, only the regular tax limits the credit."""
    foreign_tax = box_total(home.papers(Kind.INTEREST), "6") + box_total(home.papers(Kind.DIVIDENDS), "7")
    return min(foreign_tax, sum_lines(lines, "1040.16", "sch2.1a"))


def _elderly_credit(home: Household, law: Law, lines: Lines) -> Fraction:
    """Schedule R. A disabled filer under 65 brings no more than their disability income."""
    qualified = [filer for filer in home.filers if filer.is_elderly or filer.disability_income]
    if not qualified or home.separate_but_together:
        return ZERO
    single_base = law.elderly_base[home.status]
    brought = total(single_base if filer.is_elderly else law.line(filer.disability_income) for filer in qualified)
    base = min(brought, law.elderly_couple_base if len(qualified) == 2 else single_base)
    untaxed = not_below_zero(lines["1040.6a"] - lines["1040.6b"])
    untaxed += amount_total(home.papers(Kind.VETERANS_PENSION), "Nontaxable pension paid in the year")
    excess = not_below_zero(lines["1040.11"] - law.elderly_phase_out_start[home.status])
    return law.line(not_below_zero(base - untaxed - law.line(excess * law.elderly_phase_out_rate)) * law.elderly_rate)


def _education_credits(home: Household, law: Law, agi: Fraction) -> tuple[Fraction, Fraction]:
    """Form 8863: the American opportunity and lifetime learning credits, after the phase-out."""
    if home.status is Status.SEPARATE or home.is_dependent:
        return ZERO, ZERO
    opportunity = lifetime_expenses = ZERO
    for student in home.tax_family:
        forms = home.papers(Kind.TUITION, student)
        expenses = not_below_zero(box_total(forms, "1") - box_total(forms, "5"))
        if _takes_opportunity_credit(home, law, student):
            second_tier = min(not_below_zero(expenses - law.aotc_tier), law.aotc_tier)
            opportunity += min(expenses, law.aotc_tier) + law.line(second_tier * law.aotc_second_tier_rate)
        else:
            lifetime_expenses += expenses
    lifetime = law.line(min(lifetime_expenses, law.lifetime_learning_expense_limit) * law.lifetime_learning_rate)
    start = law.education_phase_out_start[home.status]
    left = law.arithmetic.ratio(left_after_phase_out(agi, start, law.education_phase_out_width[home.status]))
    return law.line(opportunity * left), law.line(lifetime * left)


def _takes_opportunity_credit(home: Household, law: Law, student: Person) -> bool:
    return student.prior_aotc_years < law.aotc_years and any(
        form.is_checked("At least half-time student") and not form.is_checked("Graduate student")
        for form in home.papers(Kind.TUITION, student)
    )


def _savers_credit(home: Household, law: Law, agi: Fraction) -> Fraction:
    """Form 8880. On a joint return, both spouses' distributions count against each of them."""
    if home.is_dependent:
        return ZERO
    withdrawals = retirement_withdrawals(home)
    savers = [filer for filer in home.filers if filer.age >= law.saver_minimum_age and not filer.full_time_student]
    net_savings = [not_below_zero(_retirement_savings(home, saver) - withdrawals) for saver in savers]
    rates = (rate for rate, top in zip(law.saver_rates, law.saver_tops[home.status]) if agi <= top)
    return law.line(total(min(saved, law.saver_contribution_limit) for saved in net_savings) * next(rates, ZERO))


def _retirement_savings(home: Household, filer: Filer) -> Fraction:
    deferrals = total(form.coded(_ELECTIVE_DEFERRAL_CODES) for form in home.papers(Kind.W2, filer))
    return deferrals + box_total(home.papers(Kind.IRA, filer), "1", "10")
