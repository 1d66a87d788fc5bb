"""A small process that stands between the harness and one running program.

Children inherit its resource limits and its peak memory, so neither can be the harness's. When
the harness goes away, however abruptly, it sees its input end, and kills all that it started.
"""

import contextlib
import ctypes
import os
import pickle
import resource
import select
import shutil
import signal
import sys
import tempfile
import time
from pathlib import Path

import psutil

from mazefuzz.runner.messages import INPUT_PLACEHOLDER, MEGABYTE, Launch, Reply, Report, Request
from mazefuzz.runner.streams import OUTPUT_LIMIT, Streams
from mazefuzz.runner.watch import Watch, descendants

_HARNESS = 0
_POLL_SECONDS = 0.01
_QUIET_SECONDS = 0.002
_STARTUP_SECONDS = 30
_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
_PR_SET_CHILD_SUBREAPER = 36


class _UnusableError(Exception):
    pass


class _Supervisor:
    def __init__(self, launch: Launch, scratch: Path) -> None:
        self._launch = launch
        self._scratch = scratch
        self._streams = Streams(scratch / "input.txt")
        self._environment = os.environb | {
            os.fsencode(name): os.fsencode(value) for name, value in launch.environment.items()
        }
        self._fresh, self._warm = (
            [word.replace(INPUT_PLACEHOLDER, str(scratch / "input.txt")) for word in command]
            for command in (launch.fresh, launch.warm)
        )
        self._requests, self._replies = (self._fifo(name) for name in ("requests", "replies"))
        self._exits, wakeup = os.pipe()
        os.set_blocking(wakeup, False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.set_wakeup_fd(wakeup, warn_on_full_buffer=False)
        self._server = self._running = 0
        self._last_census = 0.0
        (scratch / "work").mkdir()
        os.chdir(scratch / "work")

    def _fifo(self, name: str) -> int:
        os.mkfifo(self._scratch / name)
        return os.open(self._scratch / name, os.O_RDWR)

    def serve(self, request: Request) -> Reply:
        reports: list[Report] = []
        run = self._run_warm if request.warm else self._run_fresh
        deadline = time.monotonic() + request.patience
        try:
            if request.warm and not self._server:
                self._start_server()
            for data in request.inputs:
                reports.append(run(data, request.seconds))
                if reports[-1][1] or time.monotonic() > deadline:
                    break
            self._tidy(request.warm)
        except _UnusableError as trouble:
            return Reply([], str(trouble))
        return Reply(reports)

    def _spawn(self, command: list[str], environment: dict[bytes, bytes]) -> int:
        actions = [(os.POSIX_SPAWN_DUP2, end, number) for number, end in enumerate(self._streams.child_ends)]
        try:
            return os.posix_spawnp(
                command[0],
                command,
                environment,
                file_actions=actions,
                setpgroup=0,
                setsigdef=[signal.SIGPIPE],
            )
        except OSError as error:
            raise _UnusableError(f"cannot start {command[0]}: {error.strerror}") from None

    def _run_fresh(self, data: bytes, seconds: float) -> Report:
        self._empty_folder()
        self._streams.begin(data)
        pid = self._running = self._spawn(self._fresh, self._environment)
        limit = self._wait(pid, seconds, warm=False)
        if limit:
            _kill_group(pid)
        _, status, usage = os.wait4(pid, 0)
        _kill_group(pid)
        self._running = 0
        cpu, peak = usage.ru_utime + usage.ru_stime, usage.ru_maxrss * _MAXRSS_UNIT
        # A child's peak starts at ours, so a lower one than that says nothing.
        if not limit and not status and peak > self._launch.memory_bytes:
            limit = "memory" if peak > psutil.Process().memory_info().rss + 4 * MEGABYTE else ""
        return self._report(os.waitstatus_to_exitcode(status), limit or ("cpu" if cpu > seconds else ""), cpu)

    def _run_warm(self, data: bytes, seconds: float) -> Report:
        if not self._server:
            self._start_server()
        self._streams.begin(data)
        started = time.perf_counter()
        os.write(self._requests, b"!")
        limit = self._wait(self._server, seconds, warm=True)
        elapsed = time.perf_counter() - started
        if limit != "replied":
            return self._report(self._stop_server(), limit, elapsed)
        ending, code = os.read(self._replies, 2)
        if ending == ord("r"):
            self._stop_server()
        return self._report(-code if ending == ord("s") else code, "", elapsed)

    def _start_server(self) -> None:
        self._streams.begin(b"")
        control = {b"MAZEFUZZ_CONTROL": os.fsencode(self._scratch)}
        self._server = self._spawn(self._warm, self._environment | control)
        if self._wait(self._server, _STARTUP_SECONDS, warm=True) != "replied":
            self._report(self._stop_server(), "", 0)
            raise _UnusableError("its server did not start")
        os.read(self._replies, 1)

    def _stop_server(self) -> int:
        _kill_group(self._server)
        status = os.waitstatus_to_exitcode(os.waitpid(self._server, 0)[1])
        self._server = 0
        for fifo in select.select([self._requests, self._replies], [], [], 0)[0]:
            os.read(fifo, 64)
        return status

    def _wait(self, pid: int, seconds: float, warm: bool) -> str:
        """Returns "replied", "" once the process has ended, or the limit that it broke."""
        streams = self._streams
        watched = [self._replies, self._exits, _HARNESS]
        # Most cases end at once, and waking for their output would cost a context switch.
        ready = select.select(watched, [], [], _QUIET_SECONDS)[0]
        watch, next_poll = None, time.monotonic() + _POLL_SECONDS
        while True:
            if warm and self._replies in ready:
                return "replied"
            for source in ready:
                if source == _HARNESS:
                    raise EOFError
                if source in streams.pipes:
                    streams.read(source)
                else:
                    os.read(source, 512)
            if self._exits in ready and _has_ended(pid):
                return ""
            if len(streams.output) > OUTPUT_LIMIT:
                return "output"
            if time.monotonic() >= next_poll:
                watch = watch or Watch(pid, seconds, self._launch.memory_bytes, warm)
                if limit := watch.broken_limit():
                    return limit
                next_poll = time.monotonic() + _POLL_SECONDS
            ready = select.select(watched + streams.pipes, [], [], _POLL_SECONDS)[0]

    def _report(self, status: int, limit: str, seconds: float) -> Report:
        streams = self._streams
        for _ in range(64):  # Bounded, since a child that escaped may be writing still.
            ready = select.select(streams.pipes, [], [], 0)[0]
            if not sum(streams.read(pipe) for pipe in ready):
                break
        if limit == "output":
            return status, limit, seconds, streams.output[:1024], streams.error
        return status, limit, seconds, streams.output, streams.error

    def _empty_folder(self) -> None:
        for entry in os.scandir():
            with contextlib.suppress(OSError):
                shutil.rmtree(entry) if entry.is_dir(follow_symlinks=False) else Path(entry).unlink()

    def _tidy(self, warm: bool) -> None:
        if time.monotonic() - self._last_census < (0.2 if warm else 1.0):
            return
        self._last_census = time.monotonic()
        self._empty_folder()
        family = descendants()
        in_server = [process for process in family if _group_of(process.pid) == self._server]
        _kill([process for process in family if process not in in_server])
        # A server is at most a parent and its worker.
        if warm and sum(map(_is_alive, in_server)) > 2:
            self._stop_server()
            raise _UnusableError("it leaves processes running")

    def end_everything(self) -> None:
        for group in filter(None, (self._running, self._server)):
            _kill_group(group)
        for _ in range(10):
            _kill(descendants())


def _has_ended(pid: int) -> bool:
    if hasattr(os, "waitid"):
        return os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is not None
    return not _is_alive(psutil.Process(pid))


def _is_alive(process: psutil.Process) -> bool:
    with contextlib.suppress(psutil.Error):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def _group_of(pid: int) -> int:
    with contextlib.suppress(OSError):
        return os.getpgid(pid)
    return -1


def _kill_group(group: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGKILL)


def _kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with contextlib.suppress(psutil.Error):
            process.kill()
    for process in processes:
        with contextlib.suppress(ChildProcessError):
            os.waitpid(process.pid, 0)


def _set_limits(launch: Launch) -> None:
    limits = {
        resource.RLIMIT_STACK: launch.stack_bytes,
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_FSIZE: 256 * MEGABYTE,
    }
    for name, wanted in limits.items():
        hard = resource.getrlimit(name)[1]
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(name, (wanted if hard == resource.RLIM_INFINITY else min(wanted, hard), hard))
    if sys.platform == "linux":
        # Orphans then come to us, even those that left the process group.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    with contextlib.suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        launch: Launch = pickle.load(sys.stdin.buffer)
        _set_limits(launch)
        with tempfile.TemporaryDirectory(prefix="mazefuzz-", ignore_cleanup_errors=True) as scratch:
            supervisor = _Supervisor(launch, Path(scratch).resolve())
            try:
                while True:
                    pickle.dump(supervisor.serve(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
                    sys.stdout.buffer.flush()
            finally:
                supervisor.end_everything()
    os._exit(0)  # Skips flushing a reply to a harness that has gone.


if __name__ == "__main__":
    main()
