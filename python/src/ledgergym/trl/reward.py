"""The reward function."""

import asyncio
import logging
import math
from collections.abc import Callable, Sequence
from typing import Any, Literal

from ledgergym.background import block_on
from ledgergym.environment import Environment, load
from ledgergym.errors import LedgergymError
from ledgergym.results import Completion, Grade, Signal, check_signal
from ledgergym.trl.rollout import Rollout, is_task_of

OnFault = Literal["raise", "skip"]

logger = logging.getLogger("ledgergym")


def _refuse_attachments(prompt: object) -> None:
    """TRL knows only its own shape for a picture, and would leave these out of the model's prompt."""
    contents = [message["content"] for message in prompt] if isinstance(prompt, list) else []
    parts = [part for content in contents if isinstance(content, list) for part in content]
    if any(part["type"] in ("image_url", "file") for part in parts):
        raise ValueError("a prompt holds a picture or a file in OpenAI's shape, which TRL cannot pass to the model")


def rows_of(name: str, size: int, ids: Sequence[object] | None, sources: Sequence[object] | None) -> dict[int, Any]:
    """The ids of one environment's rows, by position. A mixed dataset leaves a column None, or lacks it."""
    rows = zip(ids or [None] * size, sources or [None] * size, strict=True)
    return {position: id for position, (id, source) in enumerate(rows) if is_task_of(name, id, source)}


def log_grades(name: str, grades: Sequence[Grade], log_metric: Callable[[str, float], object] | None) -> None:
    if log_metric is None:
        return
    for grade in grades:
        for metric, value in grade.numbers().items():
            if not math.isnan(value):
                log_metric(f"{name}/{metric}", value)


class RewardFunction:
    """Gives None, which TRL leaves out, for another dataset's row. A class, so that it can be pickled."""

    def __init__(self, environment: Environment, signal: Signal, on_fault: OnFault) -> None:
        check_signal(signal)
        if on_fault not in ("raise", "skip"):
            raise ValueError(f'on_fault must be "raise" or "skip", not {on_fault!r}')
        self._environment = environment
        self._signal: Signal = signal
        self._on_fault = on_fault
        self._uses_tools = environment.uses_tools
        self.__name__ = f"{environment.name}_{signal}"

    def __call__(
        self,
        prompts: Sequence[object] | None = None,
        completions: Sequence[Completion] = (),
        *,
        id: Sequence[object] | None = None,
        data_source: Sequence[object] | None = None,
        environments: Sequence[object] | None = None,
        log_metric: Callable[[str, float], object] | None = None,
        **_: object,
    ) -> list[float | None]:
        name = self._environment.name
        ids = rows_of(name, len(completions), id, data_source)
        for position in ids if prompts else ():
            _refuse_attachments(prompts and prompts[position])
        if self._uses_tools:
            results = block_on(self._finish([self._rollout(environments, position) for position in ids]))
        else:
            results = self._grade(list(ids.values()), [completions[position] for position in ids])
        grades = {position: grade for position, grade in zip(ids, results, strict=True) if self._is_scored(grade)}
        log_grades(name, list(grades.values()), log_metric)
        return [grades[row].paid(self._signal) if row in grades else None for row in range(len(completions))]

    def _rollout(self, environments: Sequence[object] | None, position: int) -> Rollout:
        name = self._environment.name
        rollout = environments[position] if environments else None
        if isinstance(rollout, Rollout) and rollout._environment.name == name:
            return rollout
        raise ValueError(f"{name} is played through tools: give the trainer ledgergym.trl.environment_factory(env)")

    async def _finish(self, rollouts: Sequence[Rollout]) -> Sequence[Any]:
        return await asyncio.gather(*(rollout._finish() for rollout in rollouts), return_exceptions=True)

    def _grade(self, ids: list[str], completions: Sequence[Completion]) -> Sequence[Any]:
        try:
            return self._environment.grade(ids, completions)
        except LedgergymError as error:
            return [error] * len(ids)

    def _is_scored(self, result: Grade | BaseException) -> bool:
        if isinstance(result, Grade):
            return True
        if self._on_fault == "raise" or not isinstance(result, LedgergymError):
            raise result
        logger.warning("a rollout is left unscored: %s", result)
        return False


def reward_function(env: Environment | str, signal: Signal = "reward", on_fault: OnFault = "raise") -> RewardFunction:
    """For `GRPOTrainer(reward_funcs=...)`. Logs every metric of the grades as `ENV/METRIC`.

    `on_fault="skip"` gives None for a rollout that could not be scored. Use it only if no other reward function
    scores these rows, since TRL then adds None up as 0.
    """
    return RewardFunction(env if isinstance(env, Environment) else load(env), signal, on_fault)
