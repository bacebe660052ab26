"""Finds a running server, or starts one that ends with this process."""

import atexit
import logging
import os
import re
import secrets
import subprocess
import threading
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from ledgergym.command import find_command
from ledgergym.errors import LedgergymError

KEY_VARIABLE = "LEDGERGYM_API_KEY"
STOP_SECONDS = 30

logger = logging.getLogger("ledgergym")


@dataclass(frozen=True)
class Server:
    url: str
    api_key: str = field(repr=False)


class _OwnServer:
    def __init__(self, arguments: Sequence[str]) -> None:
        api_key = secrets.token_hex(16)
        command = [*find_command(), "serve", "--port=0", "--drain-seconds=0", "--exit-with-stdin", *arguments]
        # However this process ends, its end of the pipe closes, and that stops the server.
        stdin, self.lifeline = os.pipe()
        try:
            self.process = subprocess.Popen(
                command,
                env={**os.environ, KEY_VARIABLE: api_key},
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
                # Ctrl-C is for the trainer, whose rollouts still need the server while they wind down.
                start_new_session=True,
            )
        except OSError as error:
            os.close(self.lifeline)
            raise LedgergymError(f"cannot run {command[0]}: {error.strerror}") from error
        finally:
            os.close(stdin)
        self._last_lines: deque[str] = deque(maxlen=10)
        try:
            self.server = Server(self._await_url(), api_key)
        except BaseException:
            self.stop()
            raise

    def _await_url(self) -> str:
        relay = threading.Thread(target=self._relay_log, daemon=True)
        relay.start()
        # An outside environment may print, before the URL or at any time after it.
        for line in self.process.stdout or ():
            if re.fullmatch(r"http://\S+:\d+\n", line):
                threading.Thread(target=self._relay_prints, daemon=True).start()
                return line.strip()
        relay.join()
        raise LedgergymError("ledgergym serve did not start: " + " ".join(self._last_lines))

    def _relay_log(self) -> None:
        for line in self.process.stderr or ():
            self._last_lines.append(line.strip())
            logger.log(logging.DEBUG if '"level":"info"' in line else logging.WARNING, line.strip())

    def _relay_prints(self) -> None:
        for line in self.process.stdout or ():
            logger.info(line.strip())

    @property
    def is_running(self) -> bool:
        return self.process.poll() is None

    def stop(self) -> None:
        os.close(self.lifeline)
        try:
            self.process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()


_own_servers: dict[tuple[str, ...], _OwnServer] = {}
_ended_servers: set[Server] = set()
# A forked child must neither use these nor collect them: the parent's threads held their streams' locks.
_parents_servers: list[_OwnServer] = []
_starting = threading.Lock()


@atexit.register
def _stop_own_servers() -> None:
    while _own_servers:
        _own_servers.popitem()[1].stop()


def _disown_servers() -> None:
    for own in _own_servers.values():
        os.close(own.lifeline)
        _parents_servers.append(own)
    _own_servers.clear()
    _starting.release()


if hasattr(os, "register_at_fork"):
    # A fork waits for a server that is starting, whose pipes the child would otherwise keep open.
    os.register_at_fork(before=_starting.acquire, after_in_parent=_starting.release, after_in_child=_disown_servers)


def given_url(url: str | None) -> str | None:
    return url or os.environ.get("LEDGERGYM_URL") or None


def find_server(env: str | None, url: str | None = None, flags: Sequence[str] = ()) -> Server:
    """The server at `url` or LEDGERGYM_URL. With neither, this process's own, which is started if need be.

    An own server offers `env`, or every built-in environment if that is None.
    """
    if url := given_url(url):
        if flags:
            raise LedgergymError(f"the server at {url} is already running: start it with {' '.join(flags)}")
        return Server(url.rstrip("/"), os.environ.get(KEY_VARIABLE, "").strip())
    arguments = (*flags, "--", env) if env is not None else tuple(flags)
    with _starting:
        if arguments in _own_servers and not _own_servers[arguments].is_running:
            ended = _own_servers.pop(arguments)
            logger.warning("the ledgergym server ended with status %s: starting another", ended.process.returncode)
            _ended_servers.add(ended.server)
            ended.stop()
        if arguments not in _own_servers:
            _own_servers[arguments] = _OwnServer(arguments)
        return _own_servers[arguments].server


def has_ended(server: Server) -> bool:
    """Whether this was an own server, and is no more."""
    return server in _ended_servers or any(
        own.server == server and not own.is_running for own in list(_own_servers.values())
    )
