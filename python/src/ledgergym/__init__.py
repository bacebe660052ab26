"""Verifiable finance environments. Start with `load`: tasks, rules and grading live in a server that it starts."""

import importlib
from typing import TYPE_CHECKING

from ledgergym.errors import LedgergymError

if TYPE_CHECKING:
    from ledgergym.environment import Environment, load
    from ledgergym.play import AsyncEpisode, BlockingEpisode
    from ledgergym.results import Grade, Signal, Step, Task
    from ledgergym.rewards import billing_reward, grade

__all__ = [
    "AsyncEpisode",
    "BlockingEpisode",
    "Environment",
    "Grade",
    "LedgergymError",
    "Signal",
    "Step",
    "Task",
    "billing_reward",
    "grade",
    "load",
]

# Imported on first use: the `ledgergym` command passes through here, and needs none of them.
_EXPORTS = {
    "environment": ("Environment", "load"),
    "play": ("AsyncEpisode", "BlockingEpisode"),
    "results": ("Grade", "Signal", "Step", "Task"),
    "rewards": ("billing_reward", "grade"),
    "client": (),
    "server": (),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _EXPORTS.items():
            if name == module or name in names:
                found = importlib.import_module(f"ledgergym.{module}")
                return found if name == module else getattr(found, name)
        raise AttributeError(f"module 'ledgergym' has no attribute '{name}'")
