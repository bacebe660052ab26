"""The verifiers taskset `tax1040`."""

from collections.abc import Iterator
from typing import Self

import verifiers.v1 as vf
from pydantic import Field, model_validator

from ledgergym.tasksets import LedgerData, LocalEnv, Numbers, SelectionConfig, ToolsConfig, load_tasks
from ledgergym.verifiers_task import EpisodeHarness, LedgerTask

__all__ = ["LocalEnv", "TaxHarness", "TaxTaskset"]

ENV = "tax1040"

TaxHarness = EpisodeHarness


class TaxTaskConfig(ToolsConfig):
    sealed: bool = False
    """Reward the share right on the sealed packets, which gave the model no feedback."""

    @model_validator(mode="after")
    def _pay_one_thing(self) -> Self:
        if self.sealed and self.signal != "reward":
            raise ValueError("choose either sealed or a signal")
        return self


class TaxTask(LedgerTask[TaxTaskConfig]):
    TASKSET = ENV

    async def uses_tools(self) -> bool:
        return True

    @vf.reward
    async def atoms(self, trace: vf.Trace[LedgerData]) -> dict[str, float]:
        if not self.config.sealed:
            return await self.pay(trace, "atoms")
        verdict = await self.verdict(trace)
        return {"sealed_atoms": 0.0 if verdict["completion"] is None else verdict["grade"]["metrics"]["sealed_score"]}


class TaxConfig(SelectionConfig):
    task: TaxTaskConfig = TaxTaskConfig()
    chapters: Numbers = Field(default_factory=list)
    """With the variant fresh, such as 1-3."""


class TaxTaskset(vf.Taskset[TaxTask, TaxConfig]):  # type: ignore[type-var]
    def load(self) -> Iterator[TaxTask]:
        for data in load_tasks(ENV, self.config, self.config.task):
            yield TaxTask(data, self.config.task)
