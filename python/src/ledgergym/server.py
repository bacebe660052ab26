"""Finds a running server, or starts one that ends with this process."""

import atexit
import json
import logging
import os
import secrets
import shutil
import subprocess
import threading
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from ledgergym.errors import LedgergymError

KEY_VARIABLE = "LEDGERGYM_API_KEY"
STOP_SECONDS = 30

logger = logging.getLogger("ledgergym")


@dataclass(frozen=True)
class Server:
    url: str
    api_key: str = field(repr=False)


def _installed_from() -> Path | None:
    """The folder that was given to pip. The Node package lies around it."""
    try:
        record = distribution("ledgergym").read_text("direct_url.json")
    except PackageNotFoundError:
        return None
    return Path(url2pathname(urlparse(json.loads(record)["url"]).path)) if record else None


def _command() -> list[str]:
    if given := os.environ.get("LEDGERGYM_BIN"):
        return ["node", given] if given.endswith(".js") else [given]
    source = _installed_from()
    if source and (source.parent / "dist").is_dir():
        return ["node", str(source.parent / "bin" / "ledgergym.js")]
    if found := shutil.which("ledgergym"):
        return [found]
    raise LedgergymError(
        "cannot find the ledgergym command: run `npm ci` in its checkout, "
        "set LEDGERGYM_BIN to its path, or set LEDGERGYM_URL to a running server"
    )


class _OwnServer:
    def __init__(self, arguments: Sequence[str]) -> None:
        api_key = secrets.token_hex(16)
        command = [*_command(), "serve", "--port=0", "--drain-seconds=0", "--exit-with-stdin", *arguments]
        try:
            self.process = subprocess.Popen(
                command,
                env={**os.environ, KEY_VARIABLE: api_key},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                encoding="utf-8",
                # Ctrl-C is for the trainer, whose rollouts still need the server while they wind down.
                start_new_session=True,
            )
        except OSError as error:
            raise LedgergymError(f"cannot run {command[0]}: {error.strerror}") from error
        self._last_lines: deque[str] = deque(maxlen=10)
        relay = threading.Thread(target=self._relay_log, daemon=True)
        relay.start()
        url = next(iter(self.process.stdout or ()), "").strip()
        if not url:
            relay.join()
            raise LedgergymError("ledgergym serve did not start: " + " ".join(self._last_lines))
        self.server = Server(url, api_key)
        atexit.register(self._stop)

    def _relay_log(self) -> None:
        for line in self.process.stderr or ():
            self._last_lines.append(line.strip())
            logger.log(logging.DEBUG if '"level":"info"' in line else logging.WARNING, line.strip())

    def _stop(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()


_own_servers: dict[tuple[str, ...], _OwnServer] = {}
_starting = threading.Lock()


def find_server(env: str, url: str | None = None, flags: Sequence[str] = ()) -> Server:
    """The server at `url` or LEDGERGYM_URL. With neither, this process's own, which is started if need be."""
    if url := url or os.environ.get("LEDGERGYM_URL"):
        if flags:
            raise LedgergymError(f"the server at {url} is already running: start it with {' '.join(flags)}")
        return Server(url.rstrip("/"), os.environ.get(KEY_VARIABLE, "").strip())
    arguments = (env, *flags)
    with _starting:
        own = _own_servers.get(arguments)
        if own is None or own.process.poll() is not None:
            own = _own_servers[arguments] = _OwnServer(arguments)
        return own.server
