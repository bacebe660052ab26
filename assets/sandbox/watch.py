"""Starts, meters and ends the other processes of the sandbox."""

from __future__ import annotations

import os
import select
import signal
import time

import channel

TICK_SECONDS = 0.1
CLOCK_TICKS = os.sysconf("SC_CLK_TCK")
PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")
# Fields of /proc/PID/stat, counted from the one after the command's name.
STATE, CPU_TIMES, RESIDENT_PAGES = 0, slice(11, 15), 21
RUNNABLE = (b"R", b"D")
STANDARD_STREAMS = (0, 1, 2)


def _processes() -> dict[str, list[bytes]]:
    found = {}
    for pid in filter(str.isdigit, os.listdir("/proc")):
        try:
            with open(f"/proc/{pid}/stat", "rb", buffering=0) as stat:
                fields = stat.read().rpartition(b")")[2].split()
        except OSError:
            continue
        if fields:
            found[pid] = fields
    return found


class Watch:
    """
    `cpu` and `asleep` are seconds of the whole sandbox. Time spent waiting for a core is in neither, so a busy
    host does not move them. `breach` names the limit for which every process was ended since the last start.
    """

    def __init__(self, limits: channel.Header) -> None:
        self.cpu = 0.0
        self.asleep = 0.0
        self.breach: str | None = None
        self.exit_code: int | None = None
        self.has_children = False
        self.limits = limits
        self._child = 0
        self._cpu_seen = 0.0
        self._disk_seen = 0.0
        self._measured_at = time.monotonic()
        self._wakeup, waker = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.set_wakeup_fd(waker, warn_on_full_buffer=False)

    def spawn(self, command: list[str], descriptors: dict[int, int]) -> None:
        """Standard streams that `descriptors` leaves out are /dev/null. `exit_code` follows this process."""
        silence = [(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_RDWR, 0) for fd in STANDARD_STREAMS]
        connect = [(os.POSIX_SPAWN_DUP2, ours, theirs) for theirs, ours in descriptors.items()]
        child = os.posix_spawnp(
            command[0],
            command,
            os.environ,
            file_actions=[*silence, *connect],
            setpgroup=0,
            setsigdef=[signal.SIGPIPE],
        )
        self._follow(child)

    def fork(self, descriptors: dict[int, int]) -> bool:
        """Like `spawn`, without the cost of a new interpreter. True in the child, which keeps nothing else open."""
        child = os.fork()
        if child:
            self._follow(child)
            return False
        os.setpgid(0, 0)
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        silence = dict.fromkeys(STANDARD_STREAMS, os.open(os.devnull, os.O_RDWR))
        for theirs, ours in {**silence, **descriptors}.items():
            os.dup2(ours, theirs)
        os.closerange(max(descriptors) + 1, self.limits["openFiles"])
        return True

    def wait(self, *descriptors: int) -> list[int]:
        """Returns those that can be read, after one tick at most."""
        timeout = max(0.0, self._measured_at + TICK_SECONDS - time.monotonic())
        ready = select.select([channel.HOST, self._wakeup, *descriptors], [], [], timeout)[0]
        if channel.HOST in ready and channel.HOST not in descriptors:
            # The host sends nothing while it waits for an answer, so it has gone.
            channel.leave()
        if self._wakeup in ready:
            os.read(self._wakeup, PAGE_BYTES)
            self._reap(os.WNOHANG)
        if time.monotonic() >= self._measured_at + TICK_SECONDS:
            self._measure(quiet=not ready)
        return [fd for fd in descriptors if fd in ready]

    def end_all(self) -> None:
        """For process 1 of a sandbox, "every other process" reaches no further than the sandbox."""
        try:
            os.kill(-1, signal.SIGKILL)
        except ProcessLookupError:
            return
        self._reap(0)

    def disk_share(self) -> float:
        """How full the fullest writable folder is, by bytes or by files; 1 is its limit."""
        shares = []
        for usage in map(os.statvfs, self.limits["writable"]):
            shares.append((usage.f_blocks - usage.f_bfree) * usage.f_frsize / self.limits["diskBytes"])
            shares.append((usage.f_files - usage.f_ffree) / self.limits["files"])
        return float(max(shares))

    def _follow(self, child: int) -> None:
        self._child, self.breach, self.exit_code, self.has_children = child, None, None, True

    def _reap(self, options: int) -> None:
        try:
            while True:
                pid, status = os.waitpid(-1, options)
                if pid == 0:
                    return
                if pid == self._child:
                    self.exit_code = os.WEXITSTATUS(status) if os.WIFEXITED(status) else 128 + os.WTERMSIG(status)
        except ChildProcessError:
            self.has_children = False

    def _measure(self, quiet: bool) -> None:
        now = time.monotonic()
        processes = _processes()
        cpu = sum(int(ticks) for fields in processes.values() for ticks in fields[CPU_TIMES]) / CLOCK_TICKS
        used = max(0.0, cpu - self._cpu_seen)
        others = [fields for pid, fields in processes.items() if pid != "1"]
        if quiet and not any(fields[STATE] in RUNNABLE for fields in others):
            # A longer gap means that the host held up this process too.
            self.asleep += max(0.0, min(now - self._measured_at, 2 * TICK_SECONDS) - used)
        self.cpu += used
        self._cpu_seen, self._measured_at = cpu, now
        self._enforce(sum(int(fields[RESIDENT_PAGES]) for fields in others) * PAGE_BYTES)

    def _enforce(self, resident_bytes: int) -> None:
        disk = self.disk_share()
        # A folder over its limit must still allow the command that empties it.
        filling = disk > max(1.0, self._disk_seen)
        self._disk_seen = disk
        if filling or resident_bytes > self.limits["memoryBytes"]:
            self.breach = "disk" if filling else "memory"
            self.end_all()
            self._disk_seen = self.disk_share()
