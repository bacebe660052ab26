"""
Process 1 of the grader's sandbox. It feeds cases to the engine's process, times them, and passes on each reply
unread. It holds no key and gives no verdict.
"""

from __future__ import annotations

import json
import os
import time

import channel
import runner
import workspace
from confine import confine, set_dumpable

PIPE_BYTES = 65536
LOADING = "load"
BREACHES = {"memory": "MemoryLimit", "disk": "DiskLimit"}
# Past this share of a folder's limit, the remaining cases get a new sandbox.
SPOILED_DISK_SHARE = 0.5

watch = confine()


class Failure(Exception):
    """The engine's process had to be ended. The argument says why."""


class OutOfTime(Exception):
    pass


def spent() -> float:
    return watch.cpu + watch.asleep


def start_runner(entry_file: str, function: str, descriptors: dict[int, int]) -> None:
    if not entry_file.endswith(".py"):
        watch.spawn(["node", f"{runner.SCRIPTS}/runner.mjs", entry_file, function], descriptors)
    elif watch.fork(descriptors):
        try:
            set_dumpable(True)
            runner.main(entry_file, function)
        finally:
            os._exit(0)


class Clock:
    """One case's limits. Its use is counted from the first measurement after it began."""

    def __init__(self, limits: channel.Header) -> None:
        self._limits = limits
        self._wall_deadline = time.monotonic() + limits["wall"]
        self._spent_before = spent()
        self._start: tuple[float, float] | None = None

    def expired(self) -> bool:
        if self._start is None and spent() != self._spent_before:
            self._start = (watch.cpu, spent())
        cpu, total = self._start or (watch.cpu, spent())
        over = watch.cpu - cpu > self._limits["cpu"] or spent() - total > self._limits["cpuAndSleep"]
        return bool(over or time.monotonic() > self._wall_deadline)


class Engine:
    """One process that serves cases until it fails: forking for each would lose the engine's caches."""

    def __init__(self, job: channel.Header) -> None:
        self.served = 0
        self._job = job
        self._unread = b""
        their_requests, self._requests = os.pipe()
        self._replies, their_replies = os.pipe()
        os.set_blocking(self._requests, False)
        start_runner(job["entryFile"], job["entryFunction"], {3: their_requests, 4: their_replies})
        os.close(their_requests)
        os.close(their_replies)

    def load(self) -> bytes:
        """Empty when the engine has loaded, else the error."""
        return self._await_reply(LOADING, Clock(self._job["loadSeconds"]))

    def solve(self, case: list[str]) -> bytes:
        self.served += 1
        try:
            os.write(self._requests, json.dumps([self.served, *case]).encode() + b"\n")
        except OSError:
            raise Failure("Crash") from None
        return self._await_reply(str(self.served), Clock(self._job["caseSeconds"]))

    def end(self) -> None:
        watch.end_all()
        os.close(self._requests)
        os.close(self._replies)

    def _await_reply(self, tag: str, clock: Clock) -> bytes:
        while True:
            *lines, self._unread = self._unread.split(b"\n")
            if any(len(line) > self._job["replyBytes"] for line in (*lines, self._unread)):
                raise Failure("ResultTooLarge")
            # A line with another tag is left over from an earlier case.
            for their_tag, _, reply in (line.partition(b" ") for line in lines):
                if their_tag == tag.encode():
                    return reply
            self._read_more(clock)

    def _read_more(self, clock: Clock) -> None:
        if spent() > self._job["batchSeconds"]:
            raise OutOfTime
        if clock.expired():
            raise Failure("Timeout")
        exited = watch.exit_code is not None
        readable = watch.wait(self._replies)
        chunk = os.read(self._replies, PIPE_BYTES) if readable else b""
        if watch.breach:
            raise Failure(BREACHES[watch.breach])
        if not chunk and (readable or exited):
            raise Failure("Crash")
        self._unread += chunk


def report(event: str, reply: bytes = b"", failure: str | None = None) -> None:
    channel.send({"event": event, "failure": failure, "spent": spent()}, reply)


def load(engine: Engine, on_error: str) -> bool:
    try:
        error = engine.load()
    except Failure as failure:
        report(on_error, failure=str(failure))
        return False
    if error:
        report(on_error, error)
    return not error


def serve(engine: Engine, cases: list[list[str]]) -> None:
    """Takes cases off the list until the engine's process fails or the disk is spoiled."""
    while cases:
        try:
            report("case", engine.solve(cases[0]))
        except Failure as failure:
            # What an earlier case left behind may be the cause, so this one gets a process of its own.
            if engine.served == 1 or str(failure) not in ("Crash", "MemoryLimit"):
                report("case", failure=str(failure))
                del cases[0]
            return
        del cases[0]
        if watch.disk_share() > SPOILED_DISK_SHARE:
            return


def run(job: channel.Header) -> None:
    cases = list(job["cases"])
    while cases:
        engine = Engine(job)
        # An engine that has loaded before may be tripping over what a failed case left on disk.
        if not load(engine, on_error="unloadable" if cases == job["cases"] else "spoiled"):
            return
        serve(engine, cases)
        if cases:
            engine.end()
            if watch.disk_share() > SPOILED_DISK_SHARE:
                report("spoiled")
                return


def main() -> None:
    channel.send({"installed": workspace.installed_packages()})
    job, contents = channel.receive()
    workspace.unpack(job["files"], contents, 0o755)
    del contents  # Or it would count towards the engine's memory.
    report("started")
    try:
        run(job)
    except OutOfTime:
        report("out_of_time")


main()
# Reaped here, the engine's CPU time is counted to the host process.
watch.end_all()
channel.leave()
