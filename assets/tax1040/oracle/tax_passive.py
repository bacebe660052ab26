"""Form 8582, the limit on passive losses, and Schedule E."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from tax_business import Activity, Participation
from tax_household import Household
from tax_law import Law
from tax_money import ZERO, Lines, not_below_zero, share, total


def passive_income(activities: list[Activity]) -> Fraction:
    return total(activity.profit for activity in activities if activity.is_passive)


def royalty_income(activities: list[Activity]) -> Fraction:
    return total(activity.profit for activity in activities if activity.participation is Participation.PORTFOLIO)


def form_8582(home: Household, law: Law, activities: list[Activity], modified_agi: Fraction) -> Lines:
    net_income = passive_income(activities)
    loss = not_below_zero(min(-net_income, -passive_income(_active_rentals(activities))))
    return {"f8582.3": net_income, "f8582.9": min(loss, _special_allowance(home, law, modified_agi))}


def limit_passive_losses(law: Law, activities: list[Activity], allowance: Fraction) -> list[Activity]:
    """The same activities, with each passive loss cut to the part that is allowed this year."""
    # Part VI spreads the allowance over the active rentals' losses.
    covered = share(allowance, total(_passive_loss(rental) for rental in _active_rentals(activities)))
    uncovered_losses = [_uncovered_loss(law, activity, covered) for activity in activities]
    # Part VII spreads what is unallowed over the losses that remain.
    unallowed = share(not_below_zero(-passive_income(activities)) - allowance, total(uncovered_losses))
    return [
        replace(activity, profit=activity.profit + law.line(loss * unallowed))
        for activity, loss in zip(activities, uncovered_losses)
    ]


def schedule_e(allowed: list[Activity]) -> Lines:
    rentals = total(activity.profit for activity in allowed if activity.line == "schE.26")
    pass_throughs = total(activity.profit for activity in allowed if activity.line == "schE.32")
    return {"schE.26": rentals, "schE.32": pass_throughs, "sch1.5": rentals + pass_throughs}


def _active_rentals(activities: list[Activity]) -> list[Activity]:
    return [activity for activity in activities if activity.participation is Participation.ACTIVE_RENTAL]


def _special_allowance(home: Household, law: Law, modified_agi: Fraction) -> Fraction:
    if home.separate_but_together:
        return ZERO
    excess = not_below_zero(modified_agi - law.rental_phase_out_start[home.status])
    return law.line(not_below_zero(law.rental_allowance[home.status] - excess * law.rental_phase_out_rate))


def _passive_loss(activity: Activity) -> Fraction:
    return not_below_zero(-activity.profit) if activity.is_passive else ZERO


def _uncovered_loss(law: Law, activity: Activity, covered: Fraction) -> Fraction:
    if activity.participation is Participation.ACTIVE_RENTAL:
        return _passive_loss(activity) - law.line(_passive_loss(activity) * covered)
    return _passive_loss(activity)
