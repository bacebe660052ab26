"""One scripted rollout in SkyRL's gym. To train, call `register` in your SkyRL entry point, before its trainer."""

import ledgergym
import ledgergym.skyrl
import skyrl_gym

ledgergym.skyrl.register("tax1040", signal="dense")

[task] = ledgergym.load("tax1040").tasks("train", 1, variants=["fresh"], chapters=[1])
env = skyrl_gym.make("tax1040", env_config={}, extras={"id": task.id, "max_turns": 50})
messages, _ = env.init(task.prompt)

reward = 0.0
for reply in ['<tool_call>{"name": "bash", "arguments": {"command": "echo Hello"}}</tool_call>', "I give up."]:
    step = env.step(reply)
    print(step["observations"])
    reward += step["reward"]
env.close()
print("reward", reward)
