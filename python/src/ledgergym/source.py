"""Where an environment is served."""

import asyncio
import json
import os
import subprocess
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from ledgergym.client import Client
from ledgergym.command import find_command
from ledgergym.errors import LedgergymError
from ledgergym.server import Server, find_server, given_url, has_ended

Result = TypeVar("Result")

# A batch that kills one server after another must not start them for ever.
MOST_RESTARTS = 2
# Trainers open a whole batch of episodes before they end any, and would wait for ever at the server's usual limit.
ROOM_FOR_A_BATCH = "--max-sandboxes=10000"


def _name_in_module(env: str) -> str:
    """Loads the module here, since no request may make a server load one."""
    try:
        listed = subprocess.run([*find_command(), "tasks", "-n", "1", "--", env], capture_output=True, check=False)
    except OSError as error:
        raise LedgergymError(f"cannot run the ledgergym command: {error.strerror}") from error
    if listed.returncode != 0:
        raise LedgergymError(listed.stderr.decode(errors="replace").strip())
    return str(json.loads(listed.stdout.splitlines()[-1])["data_source"])


async def served_names(server: Server) -> list[str]:
    async with Client(server, "") as client:
        names: list[str] = (await client.send("list_environments", None)).json()
        return names


@dataclass
class Source:
    """Holds no process or socket, so it can be pickled and forked."""

    env: str | None
    """As the user named it, and so possibly code to load. None stands for the built-in environments."""
    url: str | None = None
    flags: Sequence[str] = ()
    name: str | None = None
    """What the server calls it, once that is known."""
    default_flags: Sequence[str] = (ROOM_FOR_A_BATCH,)
    """For an own server only."""

    def __post_init__(self) -> None:
        # A worker may have another working directory.
        if self.env and self.env.endswith(("js", ".ts")) and os.path.isfile(self.env):
            self.env = os.path.abspath(self.env)

    async def server(self) -> Server:
        flags = self.flags if given_url(self.url) else (*self.default_flags, *self.flags)
        return await asyncio.to_thread(find_server, self.env, self.url, flags)

    async def _name_on(self, server: Server) -> str:
        served = await served_names(server)
        if not given_url(self.url):
            return served[0]
        env = str(self.env)
        refusal = f"{server.url} serves only {', '.join(served)}, and not {env}"
        try:
            name = env.lower() if env.lower() in served else await asyncio.to_thread(_name_in_module, env)
        except LedgergymError as error:
            raise LedgergymError(refusal) from error
        if name not in served:
            raise LedgergymError(refusal)
        return name

    async def use(self, work: Callable[[Server, str], Awaitable[Result]]) -> Result:
        """Runs `work` with the server and the environment's name, and again if an own server ends meanwhile."""
        restarts = 0
        while True:
            server = await self.server()
            try:
                self.name = self.name or await self._name_on(server)
                return await work(server, self.name)
            except LedgergymError:
                if restarts == MOST_RESTARTS or not has_ended(server):
                    raise
                restarts += 1

    async def ask(self, request: Callable[[Client], Awaitable[Result]]) -> Result:
        async def connect_and_ask(server: Server, name: str) -> Result:
            async with Client(server, name) as client:
                return await request(client)

        return await self.use(connect_and_ask)
