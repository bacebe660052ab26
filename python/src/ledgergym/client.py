"""HTTP to the server. Whatever is not an answer raises."""

import asyncio
import functools
import json
import ssl
import time
from collections.abc import Coroutine, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Self, TypeVar

import httpx

from ledgergym.errors import LedgergymError
from ledgergym.results import Json as Json
from ledgergym.server import Server, has_ended

Result = TypeVar("Result")

RETRY_DELAYS = (0.25, 1.0, 4.0)
RETRY_STATUSES = (502, 503, 504)
BUSY_DELAY_SECONDS = 2.0
BUSY_SECONDS = 3600.0
CONNECT_SECONDS = 10.0
# Grading an engine may queue for a sandbox, and then run for half an hour.
REPLY_SECONDS = 4 * 3600.0
# Half of what the server takes in one request.
BATCH_BYTES = 8 * 1024 * 1024
BATCH_ROWS = 5000


@functools.cache
def _tls() -> ssl.SSLContext:
    """Loading the certificates costs more than a whole rollout, so every client shares them."""
    return httpx.create_ssl_context()


def http_client(timeout: float | None) -> httpx.AsyncClient:
    return httpx.AsyncClient(verify=_tls(), trust_env=False, timeout=httpx.Timeout(timeout, connect=CONNECT_SECONDS))


def run_blocking(work: Coroutine[Any, Any, Result]) -> Result:
    """Works whether or not this thread already runs an event loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


def _detail(response: httpx.Response) -> str:
    try:
        return str(response.json()["detail"])
    except (ValueError, KeyError, TypeError):
        return response.reason_phrase


class Client:
    def __init__(self, server: Server, env: str) -> None:
        self._server = server
        self._base = f"{server.url}/{env}".rstrip("/")
        self._http = http_client(REPLY_SECONDS)
        self._http.headers.update({"X-API-Key": server.api_key, "Content-Type": "application/json"})

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.aclose()

    async def send(
        self,
        route: str,
        body: Json | None,
        headers: Mapping[str, str] | None = None,
        silence_seconds: float = REPLY_SECONDS,
    ) -> httpx.Response:
        """A GET if there is no body. Waits its turn at a full server, and tries again after a broken connection."""
        request = self._http.build_request(
            "GET" if body is None else "POST",
            f"{self._base}/{route}",
            content=None if body is None else json.dumps(body),
            headers=headers,
            timeout=httpx.Timeout(silence_seconds, connect=CONNECT_SECONDS),
        )
        delays = list(RETRY_DELAYS)
        busy_until = time.monotonic() + BUSY_SECONDS
        while True:
            try:
                response = await self._http.send(request)
            except httpx.TransportError as error:
                problem, passing = repr(error), True
            else:
                if response.is_success:
                    return response
                if response.status_code == httpx.codes.TOO_MANY_REQUESTS and time.monotonic() < busy_until:
                    await asyncio.sleep(BUSY_DELAY_SECONDS)
                    continue
                problem = f"{response.status_code} {_detail(response)}"
                passing = response.status_code in RETRY_STATUSES
            if not (passing and delays) or has_ended(self._server):
                raise LedgergymError(f"{self._base}/{route} failed: {problem}")
            await asyncio.sleep(delays.pop(0))

    async def fetch(self, route: str, body: Json | None, headers: Mapping[str, str] | None = None) -> Json:
        reply: Json = (await self.send(route, body, headers)).json()
        return reply

    async def grade(self, rows: Sequence[Json]) -> list[Json]:
        """One grade for each `{id, completion}`, in order."""
        grades: list[Json] = []
        for batch in _batches(rows):
            grades += (await self.fetch("grade", {"rows": batch}))["rows"]
        for position, row in enumerate(grades):
            if row["reward"] is None:
                raise LedgergymError(f"row {position} has no score: {row['reason']}")
        return grades


def _batches(rows: Sequence[Json]) -> list[list[Json]]:
    batches: list[list[Json]] = []
    room = 0
    for row in rows:
        size = len(json.dumps(row))
        if size > room or len(batches[-1]) == BATCH_ROWS:
            batches.append([])
            room = BATCH_BYTES
        batches[-1].append(row)
        room -= size
    return batches
