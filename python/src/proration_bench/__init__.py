"""The verifiers taskset `proration-bench`."""

from collections.abc import Iterator

import verifiers.v1 as vf
from pydantic import Field

from ledgergym.harness import ChatHarness
from ledgergym.tasksets import LedgerData, LocalEnv, Numbers, SelectionConfig, ServerConfig, Words, load_tasks
from ledgergym.verifiers_task import LedgerTask

__all__ = ["ChatHarness", "LocalEnv", "ProrationTaskset"]

ENV = "proration-bench"


class ProrationTask(LedgerTask[ServerConfig]):
    TASKSET = ENV

    async def uses_tools(self) -> bool:
        return False

    @vf.reward
    async def billing(self, trace: vf.Trace[LedgerData]) -> float | dict[str, float]:
        paid = await self.pay(trace, "billing")
        return paid.get("billing", paid)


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
