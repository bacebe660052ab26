"""The verifiers taskset `billing-migration`."""

from collections.abc import Iterator

import verifiers.v1 as vf
from pydantic import Field

from ledgergym.tasksets import LedgerData, LocalEnv, Numbers, SelectionConfig, ToolsConfig, load_tasks
from ledgergym.verifiers_task import EpisodeHarness, LedgerTask

__all__ = ["EpisodeHarness", "LocalEnv", "MigrationTaskset"]


class MigrationTask(LedgerTask[ToolsConfig]):
    TASKSET = "billing-migration"

    @vf.reward
    async def reward(self, trace: vf.Trace[LedgerData]) -> dict[str, float]:
        return await self.pay(trace)


class MigrationConfig(SelectionConfig):
    task: ToolsConfig = ToolsConfig()
    levels: Numbers = Field(default_factory=list)
    """Such as 1-3."""


class MigrationTaskset(vf.Taskset[MigrationTask, MigrationConfig]):  # type: ignore[type-var]
    def load(self) -> Iterator[MigrationTask]:
        for data in load_tasks(MigrationTask.TASKSET, self.config, self.config.task):
            yield MigrationTask(data, self.config.task)
