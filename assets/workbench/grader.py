"""
Process 1 of the grader's sandbox. It feeds cases to the engine's process, times them, and passes on each reply
unread. It holds no key and gives no verdict.
"""

from __future__ import annotations

import json
import os
import signal

import channel
import runner
import workspace
from confine import confine, set_dumpable
from meter import Sample

PIPE_BYTES = 65536
LOADING = "load"
BREACHES = {"memory": "MemoryLimit", "disk": "DiskLimit"}
ERROR_REPLY = b'{"error"'
# Past this share of a limit, what earlier cases have left behind could fail the next one.
WORN_SHARE = 0.5
# An error that new processes have raised so often is the engine's own, and no longer worth a new one.
PROOFS_OF_AN_ERROR = 3
# Exit codes that the host can cause: by running out of memory, or by shutting down.
SIGNALLED = [128 + number for number in (signal.SIGHUP, signal.SIGINT, signal.SIGKILL, signal.SIGTERM)]
PAUSE_SECONDS = 0.3
PROGRESS_SECONDS = 0.25

watch = confine()
meter = watch.meter


class Failure(Exception):
    """The engine's process had to be ended. The argument says why."""


class Ending(Exception):
    """This sandbox can do no more. The argument is the event that tells the host why."""


def spent() -> float:
    return meter.cpu + meter.asleep


def report(event: str, reply: bytes = b"", failure: str | None = None) -> None:
    uncharged = meter.stopped if event == "disturbed" else 0.0
    channel.send({"event": event, "failure": failure, "spent": spent() - uncharged}, reply)


def start_runner(entry_file: str, function: str, longest_text: int, descriptors: dict[int, int]) -> None:
    if not entry_file.endswith(".py"):
        watch.spawn(["node", f"{runner.SCRIPTS}/runner.mjs", entry_file, function, str(longest_text)], descriptors)
    elif watch.fork(descriptors):
        try:
            set_dumpable(True)
            runner.main(entry_file, function, longest_text)
        finally:
            os._exit(0)


class Clock:
    """One case's limits. Its use is counted from the first measurement after it began."""

    def __init__(self, limits: channel.Header) -> None:
        self._limits = limits
        self._spent_before = spent()
        self._start: tuple[float, float] | None = None

    def expired(self) -> bool:
        if self._start is None and spent() != self._spent_before:
            self._start = (meter.cpu, spent())
        cpu, total = self._start or (meter.cpu, spent())
        return bool(meter.cpu - cpu > self._limits["cpu"] or spent() - total > self._limits["cpuAndSleep"])


class Engine:
    """One process that serves cases until it fails: forking for each would lose the engine's caches."""

    def __init__(self, job: channel.Header) -> None:
        self.served = 0
        self._job = job
        self._unread = b""
        self._progress = spent()
        their_requests, self._requests = os.pipe()
        self._replies, their_replies = os.pipe()
        os.set_blocking(self._requests, False)
        start_runner(
            job["entryFile"], job["entryFunction"], job["textCharacters"], {3: their_requests, 4: their_replies}
        )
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

    def doubt(self) -> None:
        """The host may have done this, so it counts only when the same case meets it again, in a new sandbox."""
        if self._job["cases"][0][0] != self._job.get("secondTry"):
            raise Ending("disturbed")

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
        if meter.stopped > PAUSE_SECONDS:
            self.doubt()
        if spent() > self._job["batchSeconds"]:
            raise Ending("out_of_time")
        if spent() > self._progress + PROGRESS_SECONDS:
            self._progress = spent()
            report("progress")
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


def load(engine: Engine) -> tuple[bytes, str | None]:
    """The error or the failure that stopped it, if any."""
    try:
        return engine.load(), None
    except Failure as failure:
        if str(failure) == "Crash":
            engine.doubt()
        return b"", str(failure)


def settle_failure(engine: Engine, failure: str) -> bool:
    """Whether it counts. What an earlier case left behind may be the cause, and then this one is run again."""
    if engine.served > 1 and failure in ("Crash", "MemoryLimit", "DiskLimit"):
        return False
    watch.end_all()
    if failure == "Crash" and watch.exit_code in SIGNALLED:
        engine.doubt()
    return True


def serve(engine: Engine, cases: list[list[str]], proofs: dict[bytes, int]) -> None:
    """Takes cases off the list until the engine's process fails, or may be spoiled by what has leaked."""
    while cases:
        try:
            reply = engine.solve(cases[0])
        except Failure as failure:
            if settle_failure(engine, str(failure)):
                report("case", failure=str(failure))
                del cases[0]
            return
        is_suspect = reply.startswith(ERROR_REPLY) and (
            proofs.get(reply, 0) < PROOFS_OF_AN_ERROR or watch.process_share() > WORN_SHARE
        )
        if is_suspect and engine.served > 1:
            return
        report("case", reply)
        del cases[0]
        if is_suspect:
            proofs[reply] = proofs.get(reply, 0) + 1
        if is_suspect or max(watch.disk_share(), watch.open_files_share()) > WORN_SHARE:
            return


def run(job: channel.Header) -> None:
    cases = job["cases"]
    all_cases, clean_disk = len(cases), watch.disk_state()
    proofs: dict[bytes, int] = {}
    while cases:
        engine = Engine(job)
        error, failure = load(engine)
        if (error or failure) and len(cases) < all_cases:
            # It has loaded before, so it may be tripping over what a case has changed.
            raise Ending("spoiled")
        if error or failure:
            return report("unloadable", error, failure)
        serve(engine, cases, proofs)
        engine.end()
        if cases and watch.disk_state() != clean_disk:
            raise Ending("spoiled")


def main() -> None:
    channel.send({"installed": workspace.installed_packages()})
    job, contents = channel.receive()
    workspace.unpack(job["files"], contents, 0o755)
    del contents  # Or it would count towards the engine's memory.
    report("started")
    try:
        run(job)
    except Ending as ending:
        watch.end_all()
        meter.count(Sample())
        report(str(ending))


main()
# Reaped here, the engine's CPU time is counted to the host process.
watch.end_all()
channel.leave()
