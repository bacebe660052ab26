"""Reads from /proc how the other processes of the sandbox have used their time and memory."""

from __future__ import annotations

import os
import time

TICK_SECONDS = 0.1
CLOCK_TICKS = os.sysconf("SC_CLK_TCK")
PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")
# Fields of /proc/PID/stat, counted from the one after the command's name.
STATE, PARENT, THREADS, STARTED, RESIDENT_PAGES = 0, 1, 17, 19, 21
OWN_TIMES, CHILDREN_TIMES = slice(11, 13), slice(13, 15)
RUNNABLE, IN_KERNEL, STOPPED, BEING_REAPED = b"R", b"D", b"T", b"X"
SUPERVISOR = "1"


def _read(path: str) -> list[bytes]:
    """Empty for a process that has gone."""
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read().rpartition(b")")[2].split()
    except OSError:
        return []


def entries(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def _seconds(ticks: list[bytes]) -> float:
    return sum(map(int, ticks)) / CLOCK_TICKS


def _thread_states(pid: str, fields: list[bytes]) -> set[bytes]:
    if int(fields[THREADS]) == 1:
        return {fields[STATE]}
    threads = (_read(f"/proc/{pid}/task/{thread}/stat") for thread in entries(f"/proc/{pid}/task"))
    return {thread[STATE] for thread in threads if thread}


def _pace(pid: str, fields: list[bytes]) -> float:
    """The cores that a process has used, on average, since it started."""
    nanoseconds = _read(f"/proc/{pid}/schedstat")[:1]
    used = max(_seconds(fields[OWN_TIMES]), sum(map(int, nanoseconds)) / 1e9)
    age = time.clock_gettime(time.CLOCK_BOOTTIME) - int(fields[STARTED]) / CLOCK_TICKS
    return used / max(age, used, 1 / CLOCK_TICKS)


class Sample:
    """One look at every process but the supervisor."""

    def __init__(self) -> None:
        found = {pid: _read(f"/proc/{pid}/stat") for pid in os.listdir("/proc") if pid.isdigit()}
        supervisor = found.pop(SUPERVISOR)
        self.processes = {pid: fields for pid, fields in found.items() if fields and fields[STATE] != BEING_REAPED}
        # The time of a process that went during the look may be missing from its parent's, until the next look.
        self.is_whole = len(self.processes) == len(found)
        others = self.processes.values()
        self.cpu = _seconds(supervisor[CHILDREN_TIMES])
        self.cpu += sum(_seconds(fields[OWN_TIMES] + fields[CHILDREN_TIMES]) for fields in others)
        self.threads = sum(int(fields[THREADS]) for fields in others)
        self.resident_bytes = sum(int(fields[RESIDENT_PAGES]) for fields in others) * PAGE_BYTES

    def busy(self) -> set[str]:
        """The processes with a thread that runs, or that waits for the host's cores or disk."""
        parents = {fields[PARENT].decode() for fields in self.processes.values()}
        busy = set()
        for pid, fields in self.processes.items():
            states = _thread_states(pid, fields)
            # vfork waits for its child in the state in which others wait for a disk.
            if RUNNABLE in states or (IN_KERNEL in states and pid not in parents):
                busy.add(pid)
        return busy


class Meter:
    """
    Seconds of the whole sandbox. Time spent waiting for a core is in none of them, so a busy host does not move them.
    `stopped` is the part of `asleep` in which a signal had stopped a process.
    """

    def __init__(self) -> None:
        self.asleep = 0.0
        self.stopped = 0.0
        self._counted = 0.0
        # The kernel forgets the time of a child whose parent ignores SIGCHLD. These two stand in for it: what such
        # children had used when last seen, and an estimate for those that live less than a tick.
        self._forgotten = 0.0
        self._glimpsed = 0.0
        self._known: set[str] = set()

    @property
    def cpu(self) -> float:
        # Halved, so that chance cannot lift the estimate above an exact count.
        return max(self._counted, self._glimpsed / 2)

    def count(self, sample: Sample) -> float:
        """Returns the CPU time used since the last count."""
        used = sample.cpu + self._forgotten - self._counted
        if used < 0 and sample.is_whole:
            self._forgotten -= used
        self._counted += max(0.0, used)
        return max(0.0, used)

    def tick(self, sample: Sample, elapsed: float, busy: set[str], quiet: bool) -> None:
        # A longer gap means that the host held up the supervisor too.
        elapsed = min(elapsed, 2 * TICK_SECONDS)
        idle = max(0.0, elapsed - self.count(sample))
        self._glimpsed += elapsed * sum(_pace(pid, sample.processes[pid]) for pid in busy - self._known)
        self._known = set(sample.processes)
        if quiet and not busy:
            self.asleep += idle
            if any(fields[STATE] == STOPPED for fields in sample.processes.values()):
                self.stopped += idle
