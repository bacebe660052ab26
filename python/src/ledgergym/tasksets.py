"""What the two verifiers tasksets share."""

import asyncio
import re
from collections.abc import Iterator
from typing import Annotated

import verifiers.v1 as vf
from pydantic import BeforeValidator, Field

from ledgergym.client import Client, Json, run_blocking
from ledgergym.server import Server, find_server


def _words(value: object) -> list[str]:
    """Takes "A,F" as the ledgergym command does, besides a list."""
    items = value if isinstance(value, list | tuple) else [value]
    return [word for item in items for word in re.split(r"[\s,]+", str(item)) if word]


def _numbers(value: object) -> list[int]:
    numbers: list[int] = []
    for word in _words(value):
        span = re.fullmatch(r"L?(\d\d?)(?:-L?(\d\d?))?", word, re.IGNORECASE)
        if not span or int(span[1]) > int(span[2] or span[1]):
            raise ValueError("expected numbers or ranges, such as 1,3-5")
        numbers += range(int(span[1]), int(span[2] or span[1]) + 1)
    return numbers


Words = Annotated[list[str], BeforeValidator(_words)]
Numbers = Annotated[list[int], BeforeValidator(_numbers)]


class ServerConfig(vf.TaskConfig):
    url: str | None = None
    """A running `ledgergym serve` (default: LEDGERGYM_URL, or else one is started). Its key is LEDGERGYM_API_KEY."""

    def serve_flags(self) -> list[str]:
        return []

    async def server(self, env: str) -> Server:
        return await asyncio.to_thread(find_server, env, self.url, self.serve_flags())


class SelectionConfig(vf.TasksetConfig):
    split: str | None = None
    """train, validation, test (the default) or hidden."""
    num_tasks: int | None = None
    """How many tasks to take."""
    seed: int | None = None
    """Which endless train split."""
    variants: Words = Field(default_factory=list)
    """As the command's --variant."""


class LedgerData(vf.TaskData):
    """Saved with each trace, where `ledgergym report` reads it. Holds no answer."""

    id: str
    env: str
    env_version: str
    labels: dict[str, str | int | float]


def load_tasks(env: str, selection: SelectionConfig, config: ServerConfig) -> Iterator[LedgerData]:
    """Asks for a page at a time, so that a run of a few tasks builds no more than it must."""
    chosen = selection.model_dump(exclude=set(vf.TasksetConfig.model_fields), exclude_defaults=True)

    async def page(start: int) -> Json:
        async with Client(await config.server(env), env) as client:
            return await client.fetch("select", {**chosen, "start": start})

    loaded, size = 0, 1
    while loaded < size:
        reply = run_blocking(page(loaded))
        loaded, size = loaded + len(reply["tasks"]), reply["size"]
        for task in reply["tasks"]:
            texts = {message["role"]: message["content"] for message in task["prompt"]}
            yield LedgerData(  # type: ignore[call-arg]
                id=task["id"],
                env=env,
                env_version=reply["env_version"],
                labels=task["labels"],
                system_prompt=texts.get("system"),
                prompt=texts["user"],
            )


def record(trace: vf.Trace[LedgerData, vf.StateT], verdict: Json) -> Json:
    """Saves the verdict for `ledgergym report`, records its metrics, and returns its grade."""
    grade: Json = verdict["grade"]
    trace.info["ledgergym"] = verdict
    trace.record_metrics({"exact": grade["exact"], "parse_failed": grade["parse_failed"], **grade["metrics"]})
    return grade


class LocalEnvConfig(vf.EnvConfig):
    agent: vf.AgentConfig = vf.AgentConfig(runtime=vf.SubprocessConfig())


class LocalEnv(vf.Env[LocalEnvConfig]):
    """One agent, on this machine by default: the harness only talks, and the server has the sandbox."""

    async def run(self, task: vf.Task[LedgerData], agents: vf.Agents) -> None:
        await agents.agent.run(task)
