"""The verifiers taskset `tax1040`."""

from collections.abc import Iterator
from typing import Any

import verifiers.v1 as vf
from pydantic import Field

from ledgergym.episode import Episode
from ledgergym.errors import LedgergymError
from ledgergym.harness import ChatHarness
from ledgergym.tasksets import LedgerData, LocalEnv, Numbers, SelectionConfig, ServerConfig, load_tasks, record

__all__ = ["LocalEnv", "TaxHarness", "TaxTaskset"]

ENV = "tax1040"

# By trace id. An episode holds sockets, so it cannot travel in the trace's state.
_episodes: dict[str, Episode] = {}


class TaxHarness(ChatHarness):
    """Gives the model the episode's tools, which run in the server's sandbox."""

    def episode(self, trace: vf.Trace[Any, Any]) -> Episode:
        return _episodes[trace.id]

    async def cleanup(self, trace: vf.Trace[Any, Any], runtime: vf.Runtime) -> None:
        if episode := _episodes.pop(trace.id, None):
            await episode.close()


class TaxTaskConfig(ServerConfig):
    sealed: bool = False
    """Reward the share right on the sealed packets, which gave the model no feedback."""
    max_engine_runs: int | None = None
    """How often the model may run the grader."""
    max_sandboxes: int | None = None
    """How many episodes may be live in this process. Others wait."""

    def serve_flags(self) -> list[str]:
        limits = {"--max-engine-runs": self.max_engine_runs, "--max-sandboxes": self.max_sandboxes}
        return [f"{flag}={value}" for flag, value in limits.items() if value is not None]


class TaxTask(vf.Task[LedgerData, vf.State, TaxTaskConfig]):
    config: TaxTaskConfig

    @property
    def key(self) -> str:
        return self.data.id

    async def setup(self, trace: vf.Trace[Any, Any], runtime: vf.Runtime) -> None:
        harness = trace.agent.config.harness
        if harness is not None and harness.id != ENV:
            raise LedgergymError(f"the {harness.id} harness lacks the tax1040 tools: leave the harness unset")
        episode = _episodes[trace.id] = Episode(await self.config.server(ENV), ENV)
        await episode.start(self.data.id)

    @vf.reward
    async def atoms(self, trace: vf.Trace[LedgerData]) -> dict[str, float]:
        # A saved trace that is scored again has no episode left, and keeps its verdict.
        verdict = trace.info.get("ledgergym") or await _episodes[trace.id].finish()
        grade = record(trace, verdict)
        if not self.config.sealed:
            return {"atoms": grade["reward"]}
        return {"sealed_atoms": 0.0 if verdict["completion"] is None else grade["metrics"]["sealed_score"]}


class TaxConfig(SelectionConfig):
    task: TaxTaskConfig = TaxTaskConfig()
    chapters: Numbers = Field(default_factory=list)
    """With the variant fresh, such as 1-3."""


class TaxTaskset(vf.Taskset[TaxTask, TaxConfig]):  # type: ignore[type-var]
    def load(self) -> Iterator[TaxTask]:
        for data in load_tasks(ENV, self.config, self.config.task):
            yield TaxTask(data, self.config.task)
