"""What process 1 of every sandbox does before it runs anything else. Its children inherit all of it."""

from __future__ import annotations

import ctypes
import os
import resource
import signal
import struct

import channel
import syscalls
from watch import Watch

PR_SET_DUMPABLE, PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 4, 22, 38
SECCOMP_MODE_FILTER = 2
STACK_BYTES = 8 * 1024 * 1024


def _prctl(option: int, value: int, data: bytes | None = None) -> None:
    libc = ctypes.CDLL(None, use_errno=True)
    unused = ctypes.c_ulong(0)
    if libc.prctl(option, ctypes.c_ulong(value), data, unused, unused) != 0:
        raise OSError(ctypes.get_errno(), f"prctl({option}) failed")


def set_dumpable(dumpable: bool) -> None:
    _prctl(PR_SET_DUMPABLE, dumpable)


def _filter_system_calls() -> None:
    steps = syscalls.build_filter(os.uname().machine)
    program = ctypes.create_string_buffer(b"".join(steps))
    _prctl(PR_SET_NO_NEW_PRIVS, 1)
    _prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, struct.pack("HP", len(steps), ctypes.addressof(program)))


def _limit(kind: int, most: int) -> None:
    ceiling = resource.getrlimit(kind)[1]
    value = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
    resource.setrlimit(kind, (value, value))


def _limit_processes(most: int) -> None:
    """The kernel exempts the host's root from this limit, so prove that it binds."""
    resource.setrlimit(resource.RLIMIT_NPROC, (1, resource.getrlimit(resource.RLIMIT_NPROC)[1]))
    try:
        child = os.fork()
    except BlockingIOError:
        _limit(resource.RLIMIT_NPROC, most)
        return
    if child == 0:
        os._exit(0)
    raise SystemExit("a limit on processes does not bind for this user; run as an ordinary user")


def confine() -> Watch:
    """Takes the limits from the host's first message."""
    if os.getpid() != 1:
        raise SystemExit("this program runs only as process 1 of a sandbox")
    limits, _ = channel.receive()
    # Process 1 gets only the signals that it handles, and an undumpable one keeps its memory and pipes to itself.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    set_dumpable(False)
    # RLIMIT_AS would stop Node, which reserves far more than it uses.
    _limit(resource.RLIMIT_DATA, limits["memoryBytes"])
    _limit(resource.RLIMIT_FSIZE, limits["diskBytes"])
    _limit(resource.RLIMIT_NOFILE, limits["openFiles"])
    _limit(resource.RLIMIT_STACK, STACK_BYTES)
    _limit(resource.RLIMIT_CORE, 0)
    if "userProcesses" in limits:
        _limit_processes(limits["userProcesses"])
    _filter_system_calls()
    os.umask(0o022)
    return Watch(limits)
