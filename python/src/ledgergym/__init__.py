"""A client of `ledgergym serve`. Tasks, rules and grading all live in the server."""

from ledgergym.errors import LedgergymError
from ledgergym.rewards import billing_reward, grade

__all__ = ["LedgergymError", "billing_reward", "grade"]
