"""One event loop on a thread of its own, where all requests run.

So an episode is kept alive while its trainer blocks, and may be used from any thread or event loop.
"""

import asyncio
import os
import threading
from collections.abc import Coroutine
from concurrent.futures import Future
from typing import Any, TypeVar

Result = TypeVar("Result")

# By process id, because a forked child has its parent's loop but not the thread that ran it.
_loops: dict[int, asyncio.AbstractEventLoop] = {}


def _loop() -> asyncio.AbstractEventLoop:
    pid = os.getpid()
    if pid not in _loops:
        loop = asyncio.new_event_loop()
        if _loops.setdefault(pid, loop) is loop:
            threading.Thread(target=loop.run_forever, name="ledgergym", daemon=True).start()
        else:
            loop.close()
    return _loops[pid]


def start(work: Coroutine[Any, Any, Result]) -> Future[Result]:
    return asyncio.run_coroutine_threadsafe(work, _loop())


def block_on(work: Coroutine[Any, Any, Result]) -> Result:
    future = start(work)
    try:
        return future.result()
    finally:
        # After Ctrl-C.
        future.cancel()


async def wait_on(work: Coroutine[Any, Any, Result]) -> Result:
    return await asyncio.wrap_future(start(work))
