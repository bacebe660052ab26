"""Finds the environment that a dataset's row names."""

import functools
from collections.abc import Sequence

from ledgergym.background import block_on
from ledgergym.environment import Environment, load
from ledgergym.source import Source, served_names


@functools.cache
def served(url: str | None = None) -> dict[str, Environment]:
    """By name: the built-in environments, or those of a running server."""
    names = block_on(served_names(block_on(Source(None, url).server())))
    return {name: Environment(Source(None, url, name=name)) for name in names}


_load = functools.cache(load)


def find(name: object, envs: Sequence[str] = (), url: str | None = None) -> Environment | None:
    """A row must never get code loaded, so an outside environment is found only if the user lists it in `envs`."""
    for env in [envs] if isinstance(envs, str) else envs:
        if _load(env, url).name == name:
            return _load(env, url)
    return served(url).get(str(name))
