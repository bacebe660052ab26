"""Starts, meters and ends the other processes of the sandbox."""

from __future__ import annotations

import os
import select
import signal
import time

import channel
from meter import PAGE_BYTES, TICK_SECONDS, Meter, Sample, entries

STANDARD_STREAMS = (0, 1, 2)


class Watch:
    """`breach` names the limit for which every process was ended since the last start."""

    def __init__(self, limits: channel.Header) -> None:
        self.meter = Meter()
        self.breach: str | None = None
        self.exit_code: int | None = None
        self.has_children = False
        self.limits = limits
        self._child = 0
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
            self._measure(descriptors)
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

    def disk_state(self) -> list[tuple[int, int]]:
        return [(usage.f_bfree, usage.f_ffree) for usage in map(os.statvfs, self.limits["writable"])]

    def open_files_share(self) -> float:
        """Of the process that was started last; 1 is its limit."""
        return float(len(entries(f"/proc/{self._child}/fd")) / self.limits["openFiles"])

    def process_share(self) -> float:
        """How near the limit on threads or on memory is; 1 is the limit."""
        sample = Sample()
        return float(max(sample.threads / self.limits["processes"], sample.resident_bytes / self.limits["memoryBytes"]))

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

    def _measure(self, awaited: tuple[int, ...]) -> None:
        now = time.monotonic()
        sample = Sample()
        busy = sample.busy()
        # Asked after the look: a process that has answered meanwhile is waiting for us.
        answered = select.select([self._wakeup, *awaited], [], [], 0)[0]
        self.meter.tick(sample, now - self._measured_at, busy, quiet=not answered)
        self._measured_at = now
        self._enforce(sample.resident_bytes)

    def _enforce(self, resident_bytes: int) -> None:
        disk = self.disk_share()
        # A folder over its limit must still allow the command that empties it.
        filling = disk > max(1.0, self._disk_seen)
        self._disk_seen = disk
        if filling or resident_bytes > self.limits["memoryBytes"]:
            self.breach = "disk" if filling else "memory"
            self.end_all()
            self._disk_seen = self.disk_share()
