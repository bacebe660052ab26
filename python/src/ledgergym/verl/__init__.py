"""For verl: a reward function here, and `agent_loop`, `sft` and `grpo.yaml` beside it."""

from ledgergym.verl.reward import compute_score

__all__ = ["compute_score"]
