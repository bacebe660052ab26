"""Process 1 of the agent's sandbox. Every tool acts here, so a path can only ever mean something in the sandbox."""

from __future__ import annotations

import io
import os
import select
import time

import belongings
import channel
import editor
import workspace
from confine import confine
from meter import Sample

PIPE_BYTES = 65536
MAX_LEFT_OUT = 100
MAX_BACKGROUND_PIPES = 64

watch = confine()
# The output of commands that have returned. Left unread or closed, it would stop their background processes.
background_pipes: list[int] = []


class Output:
    """The start and the end of a stream, and its length."""

    def __init__(self, most: int) -> None:
        self.kept = b""
        self.size = 0
        self._half = most // 2

    def take(self, fd: int) -> bool:
        chunk = os.read(fd, PIPE_BYTES)
        self.size += len(chunk)
        self.kept += chunk
        if len(self.kept) > 2 * self._half:
            self.kept = self.kept[: self._half] + self.kept[-self._half :]
        return bool(chunk)


def wait(*descriptors: int) -> list[int]:
    """Returns the host's pipe and those of `descriptors` that can be read, and discards background output."""
    ready = watch.wait(channel.HOST, *descriptors, *background_pipes)
    for fd in set(ready).intersection(background_pipes):
        if not os.read(fd, PIPE_BYTES):
            background_pipes.remove(fd)
            os.close(fd)
    return [fd for fd in (channel.HOST, *descriptors) if fd in ready]


def start(command: list[str], output: int) -> None:
    try:
        watch.spawn(command, {1: output, 2: output})
    except BlockingIOError:
        # Background processes have used up the limit, and no command could end them.
        watch.end_all()
        watch.spawn(command, {1: output, 2: output})
    finally:
        os.close(output)


def is_over_budget(limits: channel.Header) -> bool:
    return "cpuSeconds" in limits and bool(watch.meter.cpu > limits["cpuSeconds"])


def follow(reader: int, output: Output, request: channel.Header) -> None:
    """Until the command exits, its time is up, or the host has more to say."""
    open_pipes = [reader]
    deadline = time.monotonic() + request["seconds"]
    while watch.exit_code is None and time.monotonic() < deadline and not is_over_budget(request):
        ready = wait(*open_pipes)
        if channel.HOST in ready:
            return
        if ready and not output.take(reader):
            open_pipes = []


def interrupt(_: channel.Header, __: bytes) -> None:
    """Its arrival has stopped the running command, whose answer is the only one."""


def run(request: channel.Header, _: bytes) -> None:
    output = Output(request["mostBytes"])
    reader, writer = os.pipe()
    try:
        start(request["command"], writer)
        follow(reader, output, request)
        stopped = watch.breach
        if watch.exit_code is None:
            stopped = "cpu" if is_over_budget(request) else "time"
        if stopped:
            watch.end_all()
        # One more read empties the pipe. A background process may hold it open, so its end is not awaited.
        if select.select([reader], [], [], 0)[0]:
            output.take(reader)
    finally:
        background_pipes.append(reader)
        if len(background_pipes) > MAX_BACKGROUND_PIPES:
            os.close(background_pipes.pop(0))
    watch.meter.count(Sample())
    result = {"exitCode": watch.exit_code, "stopped": stopped, "size": output.size, "cpu": watch.meter.cpu}
    channel.send(result, output.kept)


def read(request: channel.Header, _: bytes) -> None:
    channel.send({}, editor.read_file(request["path"], request["mostBytes"]))


def write(request: channel.Header, content: bytes) -> None:
    editor.write_file(request["path"], content)
    channel.send({})


def edit(request: channel.Header, _: bytes) -> None:
    channel.send({"replaced": editor.edit_file(request["path"], request["edits"], request["mostBytes"])})


def unpack(request: channel.Header, contents: bytes) -> None:
    workspace.unpack(request["files"], contents, 0o644)
    channel.send({})


def pack(request: channel.Header, _: bytes) -> None:
    # Nothing can change the files during the copy, or listen for the engine while it runs.
    watch.end_all()
    files, left_out = workspace.survey(request)
    header = {"files": files, "leftOut": left_out[:MAX_LEFT_OUT], "installed": workspace.installed_packages()}
    channel.send(header, workspace.pack(files))


def archive(request: channel.Header, _: bytes) -> None:
    import tarfile  # Slow to load, and needed once.

    watch.end_all()
    files = workspace.survey(request)[0]
    result = io.BytesIO()
    with tarfile.open(fileobj=result, mode="w:gz", compresslevel=6, dereference=True) as tar:
        for path, _size in files:
            tar.add(f"{workspace.ROOT}/{path}", path, recursive=False)
    if result.tell() > request["compressedBytes"]:
        raise workspace.OverLimit("compressedBytes")
    channel.send({}, result.getvalue())


def move_out(_: channel.Header, __: bytes) -> None:
    watch.end_all()
    channel.send({}, belongings.pack(watch.limits["writable"]))


def move_in(_: channel.Header, archive: bytes) -> None:
    belongings.unpack(archive)
    channel.send({})


def await_request(settings: channel.Header) -> tuple[channel.Header, bytes]:
    deadline = time.monotonic() + settings["backgroundSeconds"]
    while watch.has_children and not wait():
        if time.monotonic() > deadline or is_over_budget(settings):
            watch.end_all()
    return channel.receive()


def main() -> None:
    known = (run, interrupt, read, write, edit, unpack, pack, archive, move_out, move_in)
    actions = {action.__name__: action for action in known}
    channel.send({})
    settings, _ = channel.receive()
    while True:
        request, body = await_request(settings)
        try:
            actions[request["action"]](request, body)
        except workspace.OverLimit as limit:
            channel.send({"overLimit": str(limit)})
        except OSError as error:
            channel.send({"error": error.strerror or "Failed"})
        except (ValueError, RecursionError) as error:
            channel.send({"error": str(error)})


main()
