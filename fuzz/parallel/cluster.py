"""A pool of Dask workers.

Nothing is installed on the cluster. What a worker opens hangs on the result of a Dask task, so Dask drops
it when this client goes, however it goes.
"""

import logging
import threading
import time
import weakref
from concurrent.futures import Future, InvalidStateError
from contextlib import ExitStack, suppress
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from mazefuzz.fuzz.parallel.executor import OpenWorker, Task
from mazefuzz.inputs.errors import HarnessError, InputError

try:
    import distributed as _distributed
except ImportError:
    raise InputError("--scheduler needs Dask: in a clone of mazefuzz, run pip install '.[dask]'") from None

dask: Any = _distributed
CONNECT_SECONDS = 10
WORKER_SECONDS = 20
_WATCH_SECONDS = 0.25


class _RemoteWorker:
    """Each Slot gets a copy, which opens its worker when first used and closes it when Dask drops it."""

    def __init__(self, open_worker: OpenWorker) -> None:
        self._open_worker = open_worker
        self._lock = threading.Lock()
        self._worker: object = None

    def __reduce__(self) -> tuple[Any, ...]:
        return _RemoteWorker, (self._open_worker,)

    def run(self, task: Task | None) -> Any:
        with self._lock:
            if self._worker is None:
                stack = ExitStack()
                weakref.finalize(self, stack.close)
                self._worker = self._open_worker(stack)
            return task.run(self._worker) if task else None


class _Call:
    """Hides the arguments from Dask, which would search them for tasks of its own."""

    def __init__(self, function: Any, *arguments: Any) -> None:
        self._function, self._arguments = function, arguments

    def __call__(self, *remote: _RemoteWorker) -> Any:
        return self._function(*remote, *self._arguments)


@dataclass
class _Slot:
    """One thread of a Dask worker."""

    remote: Any
    calls: set[Future[Any]] = field(default_factory=set)
    """The calls that it is running."""


class DaskPool:
    def __init__(self, address: str, open_worker: OpenWorker) -> None:
        self._address = address
        self._pending: dict[Future[Any], Any] = {}
        self._error: InputError | None = None
        self._closing = threading.Event()
        self._fetching = threading.Lock()
        # Dask would log each error at length, and we report it in one line.
        logging.getLogger("distributed").setLevel(logging.CRITICAL + 1)
        try:
            self._client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        threading.Thread(target=self._watch, daemon=True).start()
        try:
            first = self._client.submit(_Call(_RemoteWorker, open_worker), pure=False)
            self._slots = [_Slot(first)]
            self._call(repr).result()  # It waits for a worker, and fails if that cannot run mazefuzz.
            self._slots = self._spread(first) or self._slots
            for opening in [self._call(_RemoteWorker.run, None) for _ in self._slots]:
                opening.result()
            self.size = self.ready = len(self._slots)
        except BaseException:
            self.close()
            raise

    def _spread(self, remote: Any) -> list[_Slot]:
        """Dask sends a task to the worker that has its arguments, so each gets a copy of its own."""
        slots = []
        for address, threads in self._client.nthreads().items():
            for _ in range(threads):
                own = self._client.submit(
                    copy, remote, workers=[address], allow_other_workers=True, pure=False
                )
                slots.append(_Slot(own))
        return slots

    def start(self) -> None:
        """The workers are ready already."""

    def submit(self, task: Task) -> Future[Any]:
        return self._call(_RemoteWorker.run, task)

    def _call(self, method: object, *arguments: object) -> Future[Any]:
        future: Future[Any] = Future()
        slot = min(self._slots, key=lambda slot: len(slot.calls))
        slot.calls.add(future)
        future.add_done_callback(slot.calls.discard)
        try:
            task = self._client.submit(_Call(method, *arguments), slot.remote, pure=False)
        except Exception as error:
            raise self._explained(error) from None
        self._pending[future] = task
        task.add_done_callback(lambda _: self._fetch_result(future))
        return future

    def _fetch_result(self, future: Future[Any]) -> None:
        with self._fetching, suppress(InvalidStateError, KeyError):  # `_watch` has already failed it.
            task = self._pending.pop(future)
            try:
                future.set_result(task.result())
            except BaseException as error:
                future.set_exception(self._explained(error))

    def _explained(self, error: BaseException) -> Exception:
        if isinstance(error, InputError | HarnessError):
            return error
        text = f"{error} {error.__cause__}"
        if "deserialization of the task graph" in text:
            return InputError(f"the Dask scheduler at {self._address} needs this mazefuzz installed too")
        if "mazefuzz" in text and isinstance(error, ImportError):
            return InputError(f"each Dask worker of {self._address} needs this mazefuzz installed")
        if self._client.status != "running" or "scheduler-connection-lost" in text:
            return InputError(f"lost the Dask scheduler at {self._address}")
        first_line = (str(error).splitlines() or [""])[0]
        return InputError(f"the Dask cluster at {self._address} failed: {type(error).__name__}: {first_line}")

    def _watch(self) -> None:
        """Fails the pending calls if the scheduler or all workers are lost. Dask would wait for ever."""
        last_worker = time.monotonic()
        while not self._closing.wait(_WATCH_SECONDS):
            try:
                if self._error is None and self._client.nthreads(callback_timeout=CONNECT_SECONDS):
                    last_worker = time.monotonic()
            except Exception:
                self._error = InputError(f"lost the Dask scheduler at {self._address}")
            if self._error is None and time.monotonic() - last_worker > WORKER_SECONDS:
                cause = f"the Dask cluster at {self._address} has had no worker for {WORKER_SECONDS} s"
                self._error = InputError(cause)
            if self._error:
                for future in list(self._pending):
                    with suppress(InvalidStateError):
                        future.set_exception(self._error)

    def close(self) -> None:
        self._closing.set()
        # A result that is asked for while the client closes never comes, and Python could not exit.
        self._pending.clear()
        if self._fetching.acquire(timeout=CONNECT_SECONDS):
            self._fetching.release()
        with suppress(OSError):
            self._client.close()
