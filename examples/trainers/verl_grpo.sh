#!/usr/bin/env bash
# GRPO in verl, on one machine with 8 GPUs. Further arguments go to verl.
set -euo pipefail
ENV=${ENV:-proration-bench}

ledgergym tasks "$ENV" --split train -n 1000 --out train.parquet
ledgergym tasks "$ENV" --split validation --out validation.parquet

python -m verl.trainer.main_ppo --config-path pkg://ledgergym.verl --config-name grpo \
  data.train_files=train.parquet data.val_files=validation.parquet data.train_batch_size=64 \
  reward.custom_reward_function.reward_kwargs.signal=dense \
  actor_rollout_ref.model.path=Qwen/Qwen3-4B actor_rollout_ref.rollout.name=vllm \
  actor_rollout_ref.actor.ppo_mini_batch_size=64 actor_rollout_ref.actor.ppo_micro_batch_size_per_gpu=1 \
  actor_rollout_ref.rollout.log_prob_micro_batch_size_per_gpu=1 \
  trainer.logger=console "$@"
