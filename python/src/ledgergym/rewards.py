"""Grading for trainers that run the model themselves."""

from collections.abc import Mapping, Sequence

from ledgergym.client import Client, Json, run_blocking
from ledgergym.server import find_server

Completion = str | Sequence[Mapping[str, object]]


def grade(env: str, ids: Sequence[str], completions: Sequence[Completion], url: str | None = None) -> list[Json]:
    """Each completion's `reward`, `exact`, `parse_failed`, `reason`, `checks` and `metrics`."""
    rows = [{"id": task, "completion": completion} for task, completion in zip(ids, completions, strict=True)]
    server = find_server(env, url)

    async def ask() -> list[Json]:
        async with Client(server, env) as client:
            return await client.grade(rows)

    return run_blocking(ask())


def billing_reward(
    prompts: object = None, completions: Sequence[Completion] = (), *, id: Sequence[str], **_: object
) -> list[float]:
    """The proration-bench reward, for `GRPOTrainer(reward_funcs=...)`. TRL passes each dataset column by name."""
    return [float(row["reward"]) for row in grade("proration-bench", id, completions)]
