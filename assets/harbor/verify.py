"""Harbor's verifier. Where there is no verdict it writes no reward, which Harbor reports as an error and not a 0."""

import json
import os
import subprocess
import sys
from pathlib import Path

MOST_ANSWER_BYTES = 4 * 1024 * 1024


def read_answer(path: Path) -> str:
    """Whatever the agent left there is graded, so that it cannot turn a poor score into an error."""
    if path.is_symlink() or not path.is_file():
        return ""
    with path.open("rb") as file:
        return file.read(MOST_ANSWER_BYTES).decode(errors="replace")


def read_verdict(task: dict[str, str]) -> bytes:
    if "log" in task:
        return Path(task["log"]).read_bytes()
    row = json.dumps({"id": task["id"], "completion": read_answer(Path(task["answer"]))})
    return subprocess.check_output(["ledgergym", "grade", task["env"], "-"], input=row.encode())


def main() -> None:
    signal = os.environ.get("LEDGERGYM_SIGNAL", "reward")
    if signal not in ("reward", "dense"):
        sys.exit("LEDGERGYM_SIGNAL must be reward or dense")
    verdict = json.loads(read_verdict(json.loads(Path("/tests/task.json").read_bytes())))
    if verdict["reward"] is None:
        sys.exit(f"there is no score: {verdict['error']}")
    rewards = {"reward": verdict[signal], "env_reward": verdict["reward"], "dense": verdict["dense"]}
    Path("/logs/verifier/reward.json").write_text(json.dumps(rewards))


main()
