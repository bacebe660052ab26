"""One verifiers task, of any environment."""

from typing import Any, ClassVar, TypeVar

import verifiers.v1 as vf

from ledgergym.episode import Episode
from ledgergym.errors import LedgergymError
from ledgergym.harness import ChatHarness
from ledgergym.results import Grade, Json
from ledgergym.server import Server
from ledgergym.source import Source
from ledgergym.tasksets import LedgerData, ServerConfig, record

Config = TypeVar("Config", bound=ServerConfig)

# By trace id. An episode holds sockets, so it cannot travel in the trace's state.
_episodes: dict[str, Episode] = {}


class EpisodeHarness(ChatHarness):
    """Gives the model the tools of the task's episode, if it has one. They run in the server's sandbox."""

    def episode(self, trace: vf.Trace[Any, Any]) -> Episode | None:
        return _episodes.get(trace.id)

    async def cleanup(self, trace: vf.Trace[Any, Any], runtime: vf.Runtime) -> None:
        if episode := _episodes.pop(trace.id, None):
            await episode.close()


class LedgerTask(vf.Task[LedgerData, vf.State, Config]):
    """A subclass names its taskset, and has a `@vf.reward` method that returns what `pay` does."""

    TASKSET: ClassVar[str]
    config: Config

    @property
    def key(self) -> str:
        return self.data.id

    def source(self) -> Source:
        source = self.config.source(self.TASKSET)
        source.name = self.data.env
        return source

    async def uses_tools(self) -> bool:
        return bool((await self.source().ask(lambda client: client.fetch("about", None)))["uses_tools"])

    async def setup(self, trace: vf.Trace[Any, Any], runtime: vf.Runtime) -> None:
        if not await self.uses_tools():
            return
        harness = trace.agent.config.harness
        if harness is not None and harness.id.replace("_", "-") != self.TASKSET:
            raise LedgergymError(f"the {harness.id} harness lacks the {self.data.env} tools: leave the harness unset")

        async def start(server: Server, name: str) -> None:
            episode = _episodes[trace.id] = Episode(server, name)
            await episode.start(self.data.id)

        await self.source().use(start)

    async def verdict(self, trace: vf.Trace[LedgerData]) -> Json:
        if await self.uses_tools():
            # A saved trace that is scored again has no episode left, and keeps its verdict.
            verdict: Json = trace.info.get("ledgergym") or await _episodes[trace.id].finish()
        else:
            row = {"id": self.data.id, "completion": trace.last_reply}
            [grade] = await self.source().ask(lambda client: client.grade([row]))
            verdict = {"grade": grade}
        record(trace, verdict)
        return verdict

    async def pay(self, trace: vf.Trace[LedgerData], name: str = "reward") -> dict[str, float]:
        """The reward under `name`, or else `dense` under its own, so that no report takes one for the other."""
        grade = Grade.from_json((await self.verdict(trace))["grade"])
        return {name if self.config.signal == "reward" else "dense": grade.paid(self.config.signal)}
