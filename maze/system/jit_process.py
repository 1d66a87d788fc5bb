"""A second process that compiles into Numba's cache, while this one goes on in plain Python."""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple

COMPILE_FIRST = "MAZEFUZZ_COMPILE_FIRST"
"""If this variable is set, every function is compiled before its first call."""


class Order(NamedTuple):
    module: str
    function: str
    signature: Any
    receipt: Path
    """This file exists once the machine code is in the cache."""


class Compiler:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._receipts: set[Path] = set()

    @property
    def is_busy(self) -> bool:
        return any(map(self.is_working_on, self._receipts))

    def is_working_on(self, receipt: Path) -> bool:
        return bool(self._process and not receipt.exists() and self._process.poll() is None)

    def order(self, order: Order) -> None:
        if order.receipt in self._receipts:
            return
        self._receipts.add(order.receipt)
        if self._process is None:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                env=os.environ | {COMPILE_FIRST: "1"},
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            # Otherwise a user who makes only short runs would never get the machine code.
            atexit.register(self._send, None)
        self._send(tuple(order))

    def _send(self, message: object) -> None:
        assert self._process and self._process.stdin
        with suppress(OSError):  # If it has died, the caller compiles by itself.
            os.write(self._process.stdin.fileno(), pickle.dumps(message))


@cache
def compiler() -> Compiler:
    return Compiler()


def _receive(orders: "SimpleQueue[Order | None]") -> None:
    """After None, the orders are still finished. If the input ends before that, mazefuzz was killed."""
    try:
        while message := pickle.load(sys.stdin.buffer):
            orders.put(Order(*message))
    except EOFError:
        os._exit(0)
    orders.put(None)


def _main() -> None:
    orders: SimpleQueue[Order | None] = SimpleQueue()
    threading.Thread(target=_receive, args=[orders], daemon=True).start()
    while order := orders.get():
        getattr(import_module(order.module), order.function).compile(order.signature)


if __name__ == "__main__":
    _main()
