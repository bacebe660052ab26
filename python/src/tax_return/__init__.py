"""The verifiers taskset `tax-return`."""

from collections.abc import Iterator

import verifiers.v1 as vf
from pydantic import Field

from ledgergym.tasksets import LedgerData, LocalEnv, Numbers, SelectionConfig, ServerConfig, load_tasks
from ledgergym.verifiers_task import EpisodeHarness, LedgerTask

__all__ = ["EpisodeHarness", "LocalEnv", "ReturnTaskset"]


class ReturnTask(LedgerTask[ServerConfig]):
    TASKSET = "tax-return"

    @vf.reward
    async def reward(self, trace: vf.Trace[LedgerData]) -> dict[str, float]:
        return await self.pay(trace)


class ReturnConfig(SelectionConfig):
    task: ServerConfig = ServerConfig()
    levels: Numbers = Field(default_factory=list)
    """Such as 1-3."""


class ReturnTaskset(vf.Taskset[ReturnTask, ReturnConfig]):  # type: ignore[type-var]
    def load(self) -> Iterator[ReturnTask]:
        for data in load_tasks(ReturnTask.TASKSET, self.config, self.config.task):
            yield ReturnTask(data, self.config.task)
