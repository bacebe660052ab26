"""The figures, views and shapes that formulas are made of."""

from __future__ import annotations

from effects_subscription import round_up
from facts import concurrent_periods, earlier_periods
from periods import Json, Period

from core import TERMS, Scope, term


def figures_in(at: Scope, figure: str, periods: list[Period]) -> list[int]:
    return [TERMS[figure](at, period) for period in periods]


def formula_result(at: Scope, params: Json) -> int:
    seen = TERMS[params["view"]](at, params["figure"])
    less = 0 if params["less"] == "nothing" else TERMS[params["less"]](at, params["figure"])
    # A view gives None when it has no period to look at.
    if seen is None or less is None:
        return 0
    result: int = TERMS[params["shape"]](max(0, seen - less), params["threshold"])
    return result


@term("opening_seats")
def figure_opening_seats(at: Scope, period: Period) -> int:
    return period.opening.seats


@term("closing_seats")
def figure_closing_seats(at: Scope, period: Period) -> int:
    return period.closing.seats


@term("first_meter")
def figure_first_meter(at: Scope, period: Period) -> int:
    return period.usage[at.catalogue.meters[0]]


@term("second_meter")
def figure_second_meter(at: Scope, period: Period) -> int:
    return period.usage[at.catalogue.meters[1]]


@term("subscription")
def figure_subscription(at: Scope, period: Period) -> int:
    return at.ledger.invoices[period.number - 1].subscription


@term("usage_charges")
def figure_usage_charges(at: Scope, period: Period) -> int:
    return at.ledger.invoices[period.number - 1].usage_charges


@term("current")
def view_current(at: Scope, figure: str) -> int | None:
    return figures_in(at, figure, [at.period])[0]


@term("previous")
def view_previous(at: Scope, figure: str) -> int | None:
    figures = figures_in(at, figure, earlier_periods(at))
    return figures[-1] if figures else None


@term("first")
def view_first(at: Scope, figure: str) -> int | None:
    figures = figures_in(at, figure, earlier_periods(at))
    return figures[0] if figures else None


@term("highest")
def view_highest(at: Scope, figure: str) -> int | None:
    return max(figures_in(at, figure, earlier_periods(at)), default=None)


@term("lowest")
def view_lowest(at: Scope, figure: str) -> int | None:
    return min(figures_in(at, figure, earlier_periods(at)), default=None)


@term("average")
def view_average(at: Scope, figure: str) -> int | None:
    figures = figures_in(at, figure, earlier_periods(at)[-3:])
    return sum(figures) // len(figures) if figures else None


@term("relatives")
def view_relatives(at: Scope, figure: str) -> int | None:
    figures = figures_in(at, figure, concurrent_periods(at))
    return sum(figures) if figures else None


@term("largest_relative")
def view_largest_relative(at: Scope, figure: str) -> int | None:
    return max(figures_in(at, figure, concurrent_periods(at)), default=None)


@term("whole")
def shape_whole(quantity: int, threshold: int) -> int:
    return quantity


@term("above")
def shape_above(quantity: int, threshold: int) -> int:
    return max(0, quantity - threshold)


@term("up_to")
def shape_up_to(quantity: int, threshold: int) -> int:
    return min(quantity, threshold)


@term("short_of")
def shape_short_of(quantity: int, threshold: int) -> int:
    return max(0, threshold - quantity)


@term("blocks")
def shape_blocks(quantity: int, threshold: int) -> int:
    return round_up(quantity, threshold)
