"""What an environment hands back, as plain data."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self, get_args

from ledgergym.errors import LedgergymError

Json = dict[str, Any]
Completion = str | Sequence[Mapping[str, object]]
"""A reply, or a list of messages whose last assistant message is the reply."""
Signal = Literal["reward", "dense"]
"""What a trainer is paid: the benchmark's `reward`, or `dense`, which gives more credit for partial work."""


def check_signal(signal: str) -> None:
    if signal not in get_args(Signal):
        raise ValueError(f'signal must be "reward" or "dense", not {signal!r}')


def _paid(signal: Signal, reward: float, dense: float) -> float:
    check_signal(signal)
    if signal == "reward":
        return reward
    if math.isnan(dense):
        raise LedgergymError("this server is too old to give `dense`")
    return dense


@dataclass(frozen=True)
class Task:
    """Holds no answer."""

    id: str
    prompt: list[Json]
    """Chat messages. A message's `content` is a string, or a list of parts in OpenAI's shape."""
    labels: dict[str, str | int | float]


@dataclass(frozen=True)
class Grade:
    reward: float
    """From 0 to 1. Compare scores by this."""
    dense: float
    """From 0 to 1, and 1 only for an exact answer."""
    exact: bool
    parse_failed: bool
    reason: str | None
    """Why the reward is below 1."""
    checks: dict[str, bool]
    metrics: dict[str, float]

    @classmethod
    def from_json(cls, row: Json) -> Self:
        reward, dense = float(row["reward"]), float(row.get("dense", math.nan))
        return cls(reward, dense, row["exact"], row["parse_failed"], row["reason"], row["checks"], row["metrics"])

    def paid(self, signal: Signal) -> float:
        return _paid(signal, self.reward, self.dense)

    def numbers(self) -> dict[str, float]:
        """Everything that a trainer can average and log."""
        flags = {"exact": float(self.exact), "parse_failed": float(self.parse_failed)}
        return {**self.metrics, "reward": self.reward, "dense": self.dense, **flags}


@dataclass(frozen=True)
class Step:
    output: str
    """For the model."""
    is_error: bool
    """The model made a mistake, such as a bad argument. The episode goes on."""
    finished: bool
    score: float
    """The `reward` that the episode would get if it ended now."""
    dense: float
    """Likewise, its `dense`."""

    @classmethod
    def from_json(cls, output: Json) -> Self:
        text = "".join(block["text"] for block in output["blocks"])
        metadata = output["metadata"]
        score, dense = float(metadata["score"]), float(metadata.get("dense", math.nan))
        return cls(text, metadata["is_error"], output["finished"], score, dense)

    def paid(self, signal: Signal) -> float:
        """For the whole episode so far."""
        return _paid(signal, self.score, self.dense)


def text_of(message: Mapping[str, Any], client: str) -> str:
    """Refuses a picture or a file, without which the model would be graded on a task that it never saw."""
    content = message["content"]
    if isinstance(content, str):
        return content
    if any(part["type"] != "text" for part in content):
        raise LedgergymError(f"this task's prompt holds a picture or a file, which {client} cannot pass to the model")
    return "\n\n".join(part["text"] for part in content)
