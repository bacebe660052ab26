"""A seccomp filter for what namespaces and resource limits leave open."""

from __future__ import annotations

import errno
import struct

# The audit id of each architecture, and its column in the tables of system call numbers below.
ARCHITECTURES = {"x86_64": (0xC000003E, 0), "aarch64": (0xC00000B7, 1)}

# These fail as if the kernel lacked them, which makes libraries fall back to something else.
ABSENT = {
    # A new namespace would allow mounts of any size. The flags of clone3 are out of a filter's sight.
    "unshare": (272, 97),
    "clone3": (435, 435),
    # Memory that belongs to no process and no folder, which no limit would count.
    "memfd_create": (319, 279),
    "memfd_secret": (447, 447),
    "shmget": (29, 194),
    "semget": (64, 190),
    "msgget": (68, 186),
    # Keyrings are inherited from the host, and shared between sandboxes.
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    # Watching a shared read-only file, or its place in the page cache, would show what another sandbox opens.
    "mincore": (27, 232),
    "cachestat": (451, 451),
    "fadvise64": (221, 223),
    "inotify_add_watch": (254, 27),
    "fanotify_init": (300, 262),
    # Large parts of the kernel that no engine needs.
    "io_uring_setup": (425, 425),
    "bpf": (321, 280),
    "perf_event_open": (298, 241),
    "userfaultfd": (323, 282),
    "syslog": (103, 116),
}
# A process could starve itself or its supervisor, and pass that off as a busy host. Told "not permitted", `nice`
# still runs its command.
DENIED = {
    "setpriority": (141, 140),
    "sched_setscheduler": (144, 119),
    "sched_setaffinity": (203, 122),
    "sched_setattr": (314, 274),
}
CLONE, PRLIMIT, SOCKET, FCNTL, FLOCK = (56, 220), (302, 261), (41, 198), (72, 25), (73, 32)

CLONE_VFORK, CLONE_PARENT, CLONE_THREAD, CLONE_NEWUSER = 0x4000, 0x8000, 0x10000, 0x10000000
X32_CALLS = 0x40000000
AF_VSOCK = 40
# F_SETLK, F_SETLKW, F_OFD_SETLK, F_OFD_SETLKW, F_SETLEASE and F_NOTIFY.
LOCKS_AND_NOTICES = (6, 7, 37, 38, 1024, 1026)

LOAD, IF_EQUAL, IF_ANY_BIT, RETURN = 0x20, 0x15, 0x45, 0x06
NUMBER, ARCHITECTURE, FIRST_ARGUMENT, SECOND_ARGUMENT = 0, 4, 16, 24
ALLOW, FAIL_WITH = 0x7FFF0000, 0x00050000
MISSING, DENY, PRETEND = FAIL_WITH | errno.ENOSYS, FAIL_WITH | errno.EPERM, FAIL_WITH | 0
INSTRUCTION = struct.Struct("HBBI")


def _step(code: int, value: int, skip_if_true: int = 0, skip_if_false: int = 0) -> list[bytes]:
    return [INSTRUCTION.pack(code, skip_if_true, skip_if_false, value)]


def _when(test: int, value: int, verdict: int) -> list[bytes]:
    return _step(test, value, skip_if_false=1) + _step(RETURN, verdict)


def _unless_equal(value: int, verdict: int) -> list[bytes]:
    return _step(IF_EQUAL, value, skip_if_true=1) + _step(RETURN, verdict)


def _by_argument(call: int, argument: int, tests: list[bytes]) -> list[bytes]:
    body = _step(LOAD, argument) + tests + _step(RETURN, ALLOW)
    return _step(IF_EQUAL, call, skip_if_false=len(body)) + body


def build_filter(machine: str) -> list[bytes]:
    if machine not in ARCHITECTURES:
        raise SystemExit(f"the sandbox runs on {' and '.join(ARCHITECTURES)}, not on {machine}")
    audit_id, column = ARCHITECTURES[machine]
    steps = _step(LOAD, ARCHITECTURE) + _unless_equal(audit_id, MISSING)
    steps += _step(LOAD, NUMBER) + _when(IF_ANY_BIT, X32_CALLS, MISSING)
    for calls, verdict in ((ABSENT, MISSING), (DENIED, DENY)):
        for numbers in calls.values():
            steps += _when(IF_EQUAL, numbers[column], verdict)
    # A vfork that makes no child would sleep in a way that the meter takes for the host's slow disk.
    childless_vfork = _step(IF_ANY_BIT, CLONE_VFORK, skip_if_false=2)
    childless_vfork += _when(IF_ANY_BIT, CLONE_PARENT | CLONE_THREAD, DENY)
    steps += _by_argument(CLONE[column], FIRST_ARGUMENT, _when(IF_ANY_BIT, CLONE_NEWUSER, DENY) + childless_vfork)
    # Otherwise any process could lower the limits of its supervisor, which has the same user id.
    steps += _by_argument(PRLIMIT[column], FIRST_ARGUMENT, _unless_equal(0, DENY))
    # A network namespace does not cut a virtual machine off from its host.
    steps += _by_argument(SOCKET[column], FIRST_ARGUMENT, _when(IF_EQUAL, AF_VSOCK, DENY))
    # Other sandboxes could read a lock on a shared file. Locking pretends to work, so that SQLite still runs.
    steps += _when(IF_EQUAL, FLOCK[column], PRETEND)
    locks = [step for command in LOCKS_AND_NOTICES for step in _when(IF_EQUAL, command, PRETEND)]
    steps += _by_argument(FCNTL[column], SECOND_ARGUMENT, locks)
    return steps + _step(RETURN, ALLOW)
