"""Proves that a sandbox starts and can be confined, and reports which programs run in it."""

from __future__ import annotations

import sys

import channel
from confine import confine
from watch import Watch


def runs(watch: Watch, program: str) -> bool:
    try:
        watch.spawn([program, "--version"], {})
    except OSError:
        return False
    while watch.exit_code is None:
        watch.wait()
    return watch.exit_code == 0


def limits_processes(watch: Watch) -> bool:
    try:
        for _ in range(watch.limits["processes"]):
            watch.spawn(["sleep", "600"], {})
    except BlockingIOError:
        return True
    return False


def main() -> None:
    watch = confine()
    if sys.version_info < (3, 8):  # noqa: UP036
        raise SystemExit("the sandbox needs Python 3.8 or newer")
    missing = [program for program in ("bash", "git", "grep", "ls", "node", "python3") if not runs(watch, program)]
    channel.send({"python": sys.version.split()[0], "missing": missing})
    # `confine` has proved its own limit. A container engine may have dropped the one that it was given.
    channel.send({"limitsProcesses": "userProcesses" in watch.limits or limits_processes(watch)})
    watch.end_all()
    channel.receive()


main()
