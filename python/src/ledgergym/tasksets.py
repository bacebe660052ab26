"""What the verifiers tasksets share: their settings, and loading their tasks."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

import verifiers.v1 as vf
from pydantic import BeforeValidator, Field

from ledgergym.environment import Environment
from ledgergym.results import Json, Signal, text_of
from ledgergym.server import Server
from ledgergym.source import Source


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
    signal: Signal = "reward"
    """What to pay: the benchmark's reward, or dense."""

    def serve_flags(self) -> list[str]:
        return []

    def source(self, env: str) -> Source:
        return Source(env, self.url, self.serve_flags(), default_flags=())

    async def server(self, env: str) -> Server:
        return await self.source(env).server()


class ToolsConfig(ServerConfig):
    max_engine_runs: int | None = None
    """How often the model may run the grader."""
    max_sandboxes: int | None = None
    """How many episodes may be live in this process. Others wait."""

    def serve_flags(self) -> list[str]:
        limits = {"--max-engine-runs": self.max_engine_runs, "--max-sandboxes": self.max_sandboxes}
        return [f"{flag}={value}" for flag, value in limits.items() if value is not None]


class SelectionConfig(vf.TasksetConfig):
    split: str | None = None
    """train, validation, test (the default) or hidden."""
    num_tasks: int | None = None
    """How many tasks to take."""
    seed: int | None = None
    """Which endless train split."""
    variants: Words = Field(default_factory=list)
    """As the command's --variant."""
    selectors: dict[str, Any] = Field(default_factory=dict)
    """Any other selector of the environment's, as JSON: {"year": 2025}."""


class LedgerData(vf.TaskData):
    """Saved with each trace, where `ledgergym report` reads it. Holds no answer."""

    id: str
    env: str
    env_version: str
    labels: dict[str, str | int | float]


def load_tasks(env: str, selection: SelectionConfig, config: ServerConfig) -> Iterator[LedgerData]:
    """Asks for a page at a time, so that a run of a few tasks builds no more than it must."""
    chosen = selection.model_dump(exclude=set(vf.TasksetConfig.model_fields), exclude_defaults=True)
    chosen.update(chosen.pop("selectors", {}))
    environment = Environment(config.source(env))
    for page in environment.pages(chosen):
        for task in page["tasks"]:
            texts = {message["role"]: text_of(message, "this verifiers taskset") for message in task["prompt"]}
            yield LedgerData(  # type: ignore[call-arg]
                id=task["id"],
                env=environment.name,
                env_version=page["env_version"],
                labels=task["labels"],
                system_prompt=texts.get("system"),
                prompt=texts["user"],
            )


def record(trace: vf.Trace[LedgerData, vf.StateT], verdict: Json) -> Json:
    """Saves the verdict for `ledgergym report`, records its metrics, and returns its grade."""
    grade: Json = verdict["grade"]
    trace.info["ledgergym"] = verdict
    summary: Json = {name: grade[name] for name in ("exact", "parse_failed", "dense") if name in grade}
    trace.record_metrics({**summary, **grade["metrics"]})
    return grade


class LocalEnvConfig(vf.EnvConfig):
    agent: vf.AgentConfig = vf.AgentConfig(runtime=vf.SubprocessConfig())


class LocalEnv(vf.Env[LocalEnvConfig]):
    """One agent, on this machine by default: the harness only talks, and the server has the sandbox."""

    async def run(self, task: vf.Task[LedgerData], agents: vf.Agents) -> None:
        await agents.agent.run(task)
