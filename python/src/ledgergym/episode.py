"""One episode on the server, over the Open Reward Standard."""

import asyncio
import contextlib
import json
import uuid

from ledgergym.client import Client, Json
from ledgergym.errors import LedgergymError
from ledgergym.server import Server

PING_SECONDS = 10.0
# A running call sends a comment every 10 s, so this limits silence and not the call: it outlasts any `run_engine`.
CALL_SILENCE_SECONDS = 120.0


def _read_result(stream: str) -> Json:
    pieces: list[str] = []
    for event in stream.split("\n\n"):
        name, _, data = event.removeprefix("event: ").partition("\ndata: ")
        if name == "error":
            raise LedgergymError(data)
        if name in ("chunk", "end"):
            pieces.append(data)
        if name == "end":
            output: Json = json.loads("".join(pieces))["output"]
            return output
    raise LedgergymError("the server's reply to a call was cut short")


class Episode:
    def __init__(self, server: Server, env: str) -> None:
        self._client = Client(server, env)
        self._session = {"X-Session-ID": str(uuid.uuid4())}
        self._pinging: asyncio.Task[None] | None = None

    async def start(self, task_id: str) -> None:
        await self._client.send("create", {"task_spec": {"id": task_id}}, self._session)
        self._pinging = asyncio.create_task(self._ping())

    async def messages(self) -> list[Json]:
        """The prompt, as `{role, blocks}`."""
        messages: list[Json] = (await self._client.send("messages", None, self._session)).json()
        return messages

    async def tools(self) -> list[Json]:
        tools: list[Json] = (await self._client.fetch("task_tools", None, self._session))["tools"]
        return tools

    async def call(self, tool: str, arguments: object) -> Json:
        """A request that is sent again carries the same key, and the server answers it from the first run."""
        headers = {**self._session, "Idempotency-Key": str(uuid.uuid4())}
        reply = await self._client.send("call", {"name": tool, "input": arguments}, headers, CALL_SILENCE_SECONDS)
        return _read_result(reply.text)

    async def finish(self) -> Json:
        """Returns `grade`, `completion` and `details`."""
        return await self._client.fetch("finish", {}, self._session)

    async def close(self) -> None:
        """Frees the sandbox. An episode that was not finished is unscored in the server's log."""
        if self._pinging:
            self._pinging.cancel()
        async with self._client:
            # A server that cannot be told reaps the episode by itself.
            with contextlib.suppress(LedgergymError):
                await self._client.send("delete", {"error": "the rollout did not end"}, self._session)

    async def _ping(self) -> None:
        while True:
            await asyncio.sleep(PING_SECONDS)
            # A lost episode shows at the next call, which can raise to the trainer.
            with contextlib.suppress(LedgergymError):
                await self._client.send("ping", {}, self._session)
