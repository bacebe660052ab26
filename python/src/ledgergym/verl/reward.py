"""verl's `custom_reward_function`."""

from collections.abc import Sequence
from typing import Any

from ledgergym.catalog import find
from ledgergym.results import Grade, Signal


def _scores(score: float, exact: float, reward: float, dense: float, parse_failed: float) -> dict[str, float]:
    """verl needs the same keys in every row of a batch, and keeps the key `reward` for itself."""
    return {"score": score, "acc": exact, "env_reward": reward, "dense": dense, "parse_failed": parse_failed}


def scores_of(grade: Grade, signal: Signal) -> dict[str, float]:
    return _scores(grade.paid(signal), float(grade.exact), grade.reward, grade.dense, float(grade.parse_failed))


def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: str,
    extra_info: object = None,
    signal: Signal = "reward",
    envs: Sequence[str] = (),
    url: str | None = None,
    **others: object,
) -> dict[str, float]:
    """`signal`, `envs` and `url` come from `reward_kwargs`. Another dataset's row goes to verl's own scorers."""
    if environment := find(data_source, envs, url):
        return scores_of(environment.grade(ground_truth, solution_str), signal)

    from verl.utils.reward_score import default_compute_score

    try:
        theirs: Any = default_compute_score(data_source, solution_str, ground_truth, extra_info, **others)
    except NotImplementedError as error:
        advice = "if it is an outside environment, list its module in reward_kwargs.envs"
        raise NotImplementedError(f"neither ledgergym nor verl scores {data_source!r}: {advice}") from error
    score = float(theirs["score"] if isinstance(theirs, dict) else theirs)
    accuracy = float(theirs.get("acc", score)) if isinstance(theirs, dict) else score
    return _scores(score, accuracy, score, score, 0.0)
