"""Grading in one call, for trainers that run the model themselves."""

from collections.abc import Callable, Sequence

from ledgergym.background import block_on
from ledgergym.results import Completion as Completion
from ledgergym.results import Grade, Json
from ledgergym.source import Source
from ledgergym.trl.reward import log_grades, rows_of

BILLING = "proration-bench"


def grade(env: str, ids: Sequence[str], completions: Sequence[Completion], url: str | None = None) -> list[Json]:
    """Each completion's `reward`, `dense`, `exact`, `parse_failed`, `reason`, `checks` and `metrics`."""
    rows = [{"id": task, "completion": completion} for task, completion in zip(ids, completions, strict=True)]
    return block_on(Source(env, url).ask(lambda client: client.grade(rows)))


def billing_reward(
    prompts: object = None,
    completions: Sequence[Completion] = (),
    *,
    id: Sequence[str | None],
    data_source: Sequence[object] | None = None,
    log_metric: Callable[[str, float], object] | None = None,
    **_: object,
) -> list[float]:
    """The proration-bench `reward`, for `GRPOTrainer(reward_funcs=...)`. Another dataset's row gets None."""
    ids = rows_of(BILLING, len(completions), id, data_source)
    if not ids and prompts is None and data_source is None:
        # No trainer is calling, so these are mistaken ids rather than another dataset's.
        ids = {position: task for position, task in enumerate(id) if task is not None}
    graded = grade(BILLING, list(ids.values()), [completions[position] for position in ids])
    grades = dict(zip(ids, map(Grade.from_json, graded), strict=True))
    log_grades(BILLING, list(grades.values()), log_metric)
    return [grades[row].reward if row in grades else None for row in range(len(completions))]  # type: ignore[misc]
