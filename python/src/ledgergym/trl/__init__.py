"""Rewards and tool episodes for TRL's `GRPOTrainer`. Imports nothing of TRL's."""

from ledgergym.trl.reward import RewardFunction, reward_function
from ledgergym.trl.tools import environment_factory

__all__ = ["RewardFunction", "environment_factory", "reward_function"]
