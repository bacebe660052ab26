"""One rollout's episode, as one of TRL's environment instances."""

import asyncio

from ledgergym.background import block_on
from ledgergym.environment import Environment
from ledgergym.errors import LedgergymError
from ledgergym.play import AsyncEpisode
from ledgergym.results import Grade, Json


def is_task_of(name: str, id: object, data_source: object) -> bool:
    return data_source == name or (isinstance(id, str) and id.startswith(f"{name}."))


class Rollout:
    """TRL takes every public method but `reset` for a tool, so the others are private in name only."""

    _environment: Environment

    def __init__(self) -> None:
        self._episode: AsyncEpisode | None = None
        self._grade: Grade | None = None
        self._fault: Exception | None = None
        self._turn = asyncio.Lock()

    def reset(self, id: object = None, data_source: object = None, **_: object) -> None:
        block_on(self._close())
        self._grade = self._fault = None
        if not is_task_of(self._environment.name, id, data_source):
            return
        self._episode = block_on(self._environment.episode(str(id)).aopen())

    async def _use(self, tool: str, arguments: Json) -> str:
        # TRL starts a reply's calls all at once, and the model expects them in order.
        async with self._turn:
            if self._episode is None:
                return "This task has no tools."
            try:
                return (await self._episode.call(tool, arguments)).output
            except Exception as error:
                # TRL shows the model whatever a tool raises, and goes on to score the rollout.
                self._fault = error
                await self._close()
                raise

    async def _finish(self) -> Grade:
        if self._grade:
            return self._grade
        if self._episode is None:
            raise LedgergymError(f"the episode was lost: {self._fault}") from self._fault
        try:
            self._grade = await self._episode.finish()
        finally:
            await self._close()
        return self._grade

    async def _close(self) -> None:
        episode, self._episode = self._episode, None
        if episode:
            await episode.close()
