"""The server that the package starts: shared by threads, apart in each process, replaced, and never left behind."""

import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import ledgergym
import pytest
from support import BILLING, TAX, ends, is_running, kill_servers, server_pids

billing = ledgergym.load("proration-bench")
ROLLOUT = BILLING.rollouts("oracle")[0]


def reward(environment=billing):
    return environment.grade(ROLLOUT.id, ROLLOUT.texts()[0]).reward


def reward_and_servers(environment):
    return reward(environment), server_pids()


def test_threads_share_one_server():
    kill_servers()
    with ThreadPoolExecutor(16) as threads:
        assert list(threads.map(reward, [ledgergym.load("proration-bench") for _ in range(64)])) == [1] * 64
    assert len(server_pids()) == 1


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_child_process_has_a_server_of_its_own_and_leaves_the_parents_alone(method):
    assert reward() == 1
    parents = server_pids()
    with multiprocessing.get_context(method).Pool(1) as pool:
        earned, [childs] = pool.apply(reward_and_servers, [pickle.loads(pickle.dumps(billing))])
    assert earned == 1
    assert childs not in parents
    assert ends(childs)
    assert (reward(), server_pids()) == (1, parents)


def test_grading_outlives_a_server_that_dies_before_or_during_it(monkeypatch):
    assert reward() == 1
    kill_servers()
    assert reward() == 1

    send, deaths = ledgergym.client.Client.send, [kill_servers]

    async def send_to_a_dying_server(*arguments):
        if deaths:
            deaths.pop()()
        return await send(*arguments)

    monkeypatch.setattr(ledgergym.client.Client, "send", send_to_a_dying_server)
    assert (reward(), deaths) == (1, [])


def test_an_episode_whose_server_dies_raises_and_the_next_one_works():
    tax, task_id = ledgergym.load("tax1040"), TAX.rollouts()[0].id
    with tax.episode(task_id) as episode:
        kill_servers()
        for lost in (lambda: episode.call("progress"), episode.finish):
            with pytest.raises(ledgergym.LedgergymError):
                lost()
    with tax.episode(task_id) as episode:
        assert episode.call("bash", {"command": "echo again"}).output.strip() == "again"


PROGRAM = """
import os, sys, ledgergym, support
episode = ledgergym.load("tax1040").episode(sys.argv[1]).open()
episode.call("bash", {"command": "true"})
[server] = support.server_pids()
if sys.argv[2] == "fork" and os.fork() == 0:
    sys.stdin.read()
    os._exit(0)
print(server, flush=True)
if sys.argv[2] != "exit":
    sys.stdin.read()
"""


def descendants(pid):
    listed = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True, text=True).stdout.split()
    return [found for child in map(int, listed) for found in (child, *descendants(child))]


@pytest.mark.parametrize("ending", ["exit", "kill", "fork"])
def test_no_process_outlives_the_program(ending):
    """With "fork", a forked child of the killed program is still alive."""
    program = [sys.executable, "-W", "ignore", "-c", PROGRAM, TAX.rollouts()[0].id, ending]
    with subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=os.path.dirname(__file__)) as run:
        server = int(run.stdout.readline())
        if ending == "exit":
            assert run.wait() == 0
            assert not is_running(server)
            return
        sandbox = descendants(server)
        assert sandbox
        run.send_signal(signal.SIGKILL)
        assert all(map(ends, [server, *sandbox]))
