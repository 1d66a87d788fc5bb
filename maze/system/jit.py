"""Decorators that compile hot loops with Numba. All compiled code goes through them."""

import hashlib
import logging
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock
from numpy.typing import NDArray

from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.system.files import require_writable
from mazefuzz.maze.system.interpreted import interpret
from mazefuzz.maze.system.jit_cache import machine_code_folder
from mazefuzz.maze.system.jit_process import COMPILE_FIRST, Order, compiler

Function = TypeVar("Function", bound=Callable[..., Any])
Bytes = NDArray[np.uint8]
Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
signed = cast(Callable[[Any], int], np.int64)
unsigned = cast(Callable[[Any], int], np.uint64)
"""An unsigned index lets compiled code skip the check for a negative index."""
_MOST_CELLS_INTERPRETED, _POLL_SECONDS = 2500, 0.02


class _Listener(event.Listener):  # type: ignore[misc]
    """Holds a context open from the start of the outermost event to its end."""

    def __init__(self, context: Callable[[], AbstractContextManager[object]]) -> None:
        self._context = context
        self._stack = ExitStack()
        self._depth = 0

    def on_start(self, _: object) -> None:
        if not self._depth:
            self._stack.enter_context(self._context())
        self._depth += 1

    def on_end(self, _: object) -> None:
        self._depth -= 1
        if not self._depth:
            self._stack.close()


def around_compiling(context: Callable[[], AbstractContextManager[object]]) -> AbstractContextManager[object]:
    """While the result is open, Numba enters `context` whenever it compiles or loads machine code."""
    return cast(
        AbstractContextManager[object], event.install_listener("numba:compiler_lock", _Listener(context))
    )


def _announced() -> AbstractContextManager[None]:
    logging.getLogger(__name__).info("compiling its own searches, for later runs too")
    return nullcontext()


def _interruptibly(make_code: Callable[[object], object], signature: object) -> object:
    """Compiles in another thread: LLVM ignores Ctrl-C for seconds, and its callbacks swallow it."""
    if threading.current_thread() is not threading.main_thread() or global_compiler_lock.is_locked():
        return make_code(signature)
    pool = ThreadPoolExecutor(1, thread_name_prefix="compiling")
    with event.install_listener("numba:compile", _Listener(_announced)):
        made = pool.submit(make_code, signature)
        try:
            return made.result()
        finally:
            pool.shutdown(wait=made.done())


def compiled(function: Function, **options: bool) -> Function:
    """Compile on first use, release the GIL, and keep the machine code on disk."""
    dispatcher = numba.njit(nogil=True, **options)(function)
    if dispatcher is not function:  # Under NUMBA_DISABLE_JIT, Numba returns the function itself.
        _cache_in(_folder_of(function), dispatcher)
        dispatcher.compile = partial(_interruptibly, dispatcher.compile)
    return cast(Function, dispatcher)


def compiled_meanwhile(
    function: Function, cells: Callable[..., int] = lambda first, *_: len(first)
) -> Function:
    """Like `compiled`, but small inputs run as plain Python until another process has compiled it.

    `cells` gets the arguments, and tells how large the input is.
    """
    dispatcher: Any = compiled(function)
    if dispatcher is not function and _is_writable(_folder_of(function)):
        # Numba calls whatever `compile` returns, and asks again for as long as it has no machine code.
        dispatcher.compile = partial(_code_for, dispatcher, dispatcher.compile, cells)
    return cast(Function, dispatcher)


def _code_for(
    dispatcher: Any, make_code: Callable[[object], Any], cells: Callable[..., int], signature: object
) -> object:
    function = dispatcher.py_func
    types = hashlib.sha256(str(signature).encode()).hexdigest()[:16]
    receipt = _folder_of(function) / f"{function.__name__}-{types}.ready"

    def make_code_here() -> Any:
        code = make_code(signature)
        with suppress(OSError):
            receipt.touch()
        return code

    def call(*arguments: Any) -> Any:
        if cells(*arguments) <= _MOST_CELLS_INTERPRETED:
            return interpret(dispatcher, *arguments)
        with global_compiler_lock, _announced():  # The lock tells a search to stop its clock.
            while compiler().is_working_on(receipt):
                time.sleep(_POLL_SECONDS)
        make_code_here()
        return dispatcher(*arguments)

    if receipt.exists() or os.environ.get(COMPILE_FIRST) or global_compiler_lock.is_locked():
        return make_code_here()
    compiler().order(Order(function.__module__, function.__name__, signature, receipt))
    return call if compiler().is_working_on(receipt) else make_code_here()


def _folder_of(function: Callable[..., Any]) -> Path:
    return machine_code_folder(Path(function.__code__.co_filename))


def _is_writable(folder: Path) -> bool:
    try:
        require_writable(folder)
    except InputError:
        return False
    return True


def _cache_in(folder: Path, dispatcher: Any) -> None:
    if not _is_writable(folder):
        return  # Numba would fall back on __pycache__, where it keeps stale code.
    # Numba reads the setting only here. It is restored so that it does not affect the user's Numba code.
    users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        dispatcher.enable_caching()
    finally:
        numba.config.CACHE_DIR = users_folder


def compiled_in_place(function: Function) -> Function:
    """Compile a loop that allocates no array. This skips reference counts, which are slow atomics."""
    return compiled(function, _nrt=False)


def inlined(function: Function) -> Function:
    """Compile into each caller, which avoids the reference counting of array arguments."""
    return cast(Function, numba.njit(inline="always")(function))
