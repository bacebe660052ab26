"""GRPO on any environment. It takes all of GRPOConfig's flags.

python trl_grpo.py --env proration-bench --model Qwen/Qwen3-0.6B --max_completion_length 2048 --output_dir out
"""

from dataclasses import dataclass

import ledgergym
from ledgergym.trl import environment_factory, reward_function
from trl import GRPOConfig, GRPOTrainer, TrlParser


@dataclass
class Choices:
    env: str = "proration-bench"
    model: str = "Qwen/Qwen3-0.6B"
    signal: str = "dense"
    num_tasks: int = 1000


choices, config = TrlParser([Choices, GRPOConfig]).parse_args_and_config()
env = ledgergym.load(choices.env)
trainer = GRPOTrainer(
    model=choices.model,
    args=config,
    train_dataset=env.dataset("train", choices.num_tasks),
    reward_funcs=reward_function(env, choices.signal),
    environment_factory=environment_factory(env) if env.uses_tools else None,
)
trainer.train()
