"""Episodes for programs that drive the model themselves."""

import json
import os
from dataclasses import replace

from ledgergym.background import block_on, wait_on
from ledgergym.episode import Episode
from ledgergym.errors import LedgergymError
from ledgergym.results import Grade, Json, Step
from ledgergym.server import Server
from ledgergym.source import Source


def _part(block: Json) -> Json:
    if block["type"] == "text":
        return {"type": "text", "text": block["text"]}
    url = f"data:{block['mimeType']};base64,{block['data']}"
    if filename := (block["detail"] or {}).get("filename"):
        return {"type": "file", "file": {"filename": filename, "file_data": url}}
    return {"type": "image_url", "image_url": {"url": url}}


def _message(message: Json) -> Json:
    parts = [_part(block) for block in message["blocks"]]
    is_text = len(parts) == 1 and parts[0]["type"] == "text"
    return {"role": message["role"], "content": parts[0]["text"] if is_text else parts}


def chat_tool(tool: Json) -> Json:
    described = {"name": tool["name"], "description": tool["description"], "parameters": tool["input_schema"]}
    return {"type": "function", "function": described}


def _is_json(value: object) -> bool:
    try:
        json.dumps(value, allow_nan=False)
    except (TypeError, ValueError, RecursionError):
        return False
    return True


class _OpenEpisode:
    """Its coroutines run on the background loop."""

    prompt: list[Json]
    """The opening chat messages."""
    tools: list[Json]
    """In the shape that chat templates and OpenAI's API take."""

    def __init__(self, source: Source, task_id: str) -> None:
        self.id = task_id
        self._source = source
        self._pid = os.getpid()
        self._session: Episode | None = None
        self._last = Step("", is_error=False, finished=False, score=0.0, dense=0.0)

    async def _open(self) -> None:
        async def start(server: Server, name: str) -> Episode:
            session = Episode(server, name)
            try:
                await session.start(self.id)
                self.prompt = [_message(message) for message in await session.messages()]
                self.tools = [chat_tool(tool) for tool in await session.tools()]
            except BaseException:
                await session.close()
                raise
            return session

        self._session = await self._source.use(start)

    def _live(self) -> Episode:
        if self._pid != os.getpid():
            raise LedgergymError("an episode can be used only in the process that opened it")
        if self._session is None:
            raise LedgergymError("the episode is closed")
        return self._session

    async def _call(self, tool: str, arguments: object) -> Step:
        # The server would refuse the request, and the model's mistake would pass for a fault.
        if not _is_json(arguments):
            return replace(self._last, output="The arguments are not valid JSON. Call the tool again.", is_error=True)
        self._last = Step.from_json(await self._live().call(tool, {} if arguments is None else arguments))
        return self._last

    async def _finish(self) -> Grade:
        return Grade.from_json((await self._live().finish())["grade"])

    async def _close(self) -> None:
        session, self._session = self._session, None
        if session and self._pid == os.getpid():
            await session.close()


class BlockingEpisode(_OpenEpisode):
    def call(self, tool: str, arguments: object = None) -> Step:
        """A model's mistake is a step with `is_error`. Only a fault of ours raises."""
        return block_on(self._call(tool, arguments))

    def finish(self) -> Grade:
        """Ends the episode, and scores it as it stands."""
        return block_on(self._finish())

    def close(self) -> None:
        """Frees the sandbox. Safe to call twice."""
        block_on(self._close())


class AsyncEpisode(_OpenEpisode):
    """As `BlockingEpisode`."""

    async def call(self, tool: str, arguments: object = None) -> Step:
        return await wait_on(self._call(tool, arguments))

    async def finish(self) -> Grade:
        return await wait_on(self._finish())

    async def close(self) -> None:
        await wait_on(self._close())


class EpisodeContext:
    """`with` gives a `BlockingEpisode`, and `async with` an `AsyncEpisode`."""

    def __init__(self, source: Source, task_id: str) -> None:
        self._blocking = BlockingEpisode(source, task_id)
        self._async = AsyncEpisode(source, task_id)

    def open(self) -> BlockingEpisode:
        """For code that cannot use `with`. It must `close` the episode."""
        block_on(self._blocking._open())
        return self._blocking

    async def aopen(self) -> AsyncEpisode:
        await wait_on(self._async._open())
        return self._async

    def __enter__(self) -> BlockingEpisode:
        return self.open()

    def __exit__(self, *_: object) -> None:
        self._blocking.close()

    async def __aenter__(self) -> AsyncEpisode:
        return await self.aopen()

    async def __aexit__(self, *_: object) -> None:
        await self._async.close()
