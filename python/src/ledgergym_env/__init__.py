"""The verifiers taskset `ledgergym-env`, for any environment: `--env.taskset.task.env ./vat.mjs`."""

from collections.abc import Iterator

import verifiers.v1 as vf

from ledgergym.source import Source
from ledgergym.tasksets import LedgerData, LocalEnv, SelectionConfig, ToolsConfig, load_tasks
from ledgergym.verifiers_task import EpisodeHarness, LedgerTask

__all__ = ["AnyTaskset", "EpisodeHarness", "LocalEnv"]


class AnyTaskConfig(ToolsConfig):
    env: str | None = None
    """A built-in environment's name, or the module path or package name of your own."""

    def source(self, env: str) -> Source:
        if self.env is None:
            raise ValueError("name the environment with --env.taskset.task.env")
        return super().source(self.env)


class AnyTask(LedgerTask[AnyTaskConfig]):
    TASKSET = "ledgergym-env"

    @vf.reward
    async def reward(self, trace: vf.Trace[LedgerData]) -> dict[str, float]:
        return await self.pay(trace)


class AnyConfig(SelectionConfig):
    task: AnyTaskConfig = AnyTaskConfig()


class AnyTaskset(vf.Taskset[AnyTask, AnyConfig]):  # type: ignore[type-var]
    def load(self) -> Iterator[AnyTask]:
        for data in load_tasks(AnyTask.TASKSET, self.config, self.config.task):
            yield AnyTask(data, self.config.task)
