"""The verifiers taskset `proration-bench`."""

from collections.abc import Iterator

import verifiers.v1 as vf
from pydantic import Field

from ledgergym.client import Client
from ledgergym.harness import ChatHarness
from ledgergym.tasksets import LedgerData, LocalEnv, Numbers, SelectionConfig, ServerConfig, Words, load_tasks, record

__all__ = ["ChatHarness", "LocalEnv", "ProrationTaskset"]

ENV = "proration-bench"


class ProrationTask(vf.Task[LedgerData, vf.State, ServerConfig]):
    config: ServerConfig

    @property
    def key(self) -> str:
        return self.data.id

    @vf.reward
    async def billing(self, trace: vf.Trace[LedgerData]) -> float:
        async with Client(await self.config.server(ENV), ENV) as client:
            [grade] = await client.grade([{"id": self.data.id, "completion": trace.last_reply}])
        return float(record(trace, {"grade": grade})["reward"])


class ProrationConfig(SelectionConfig):
    task: ServerConfig = ServerConfig()
    families: Words = Field(default_factory=list)
    """Such as A,F."""
    levels: Numbers = Field(default_factory=list)
    """Such as 1-3."""


class ProrationTaskset(vf.Taskset[ProrationTask, ProrationConfig]):  # type: ignore[type-var]
    def load(self) -> Iterator[ProrationTask]:
        for data in load_tasks(ENV, self.config, self.config.task):
            yield ProrationTask(data, self.config.task)
