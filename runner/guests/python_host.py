"""A warm interpreter: runs a script again and again, each time as if Python had just started.

The standard library and installed packages stay imported. The script's own modules do not.
"""

import atexit
import builtins
import contextlib
import functools
import gc
import os
import sys
import sysconfig
import threading
import traceback
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

CASES_PER_LIFE = 50_000
HOST_FRAMES = 4


class AbruptExit(BaseException):
    pass


class Host:
    def __init__(self, arguments: list[str]) -> None:
        self.arguments = arguments
        self.code = compile(Path(arguments[0]).read_bytes(), arguments[0], "exec", dont_inherit=True)
        self.search_path = [str(Path(arguments[0]).resolve().parent), *sys.path[1:]]
        self.streams = [os.dup(number) for number in range(3)]
        self.builtins = dict(vars(builtins))
        self.system = dict(vars(sys))
        self.installed = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
        self.modules = set(sys.modules)
        self.recursion_limit = sys.getrecursionlimit() + HOST_FRAMES
        self.pid = os.getpid()
        self.real_exit = os._exit
        self.abrupt_status: int | None = None

    def exit_abruptly(self, status: int) -> NoReturn:
        """Stands in for `os._exit`: nothing that is still buffered gets out."""
        if os.getpid() != self.pid or threading.current_thread() is not threading.main_thread():
            self.real_exit(status)
        self.abrupt_status = status
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 1)
        raise AbruptExit

    def run_case(self) -> int:
        script = self.prepare()
        status = self.execute(script)
        if self.abrupt_status is None:
            for thread in threading.enumerate()[1:]:
                if not thread.daemon:
                    thread.join()
            atexit._run_exitfuncs()
        atexit._clear()
        self.clean_up(script)
        if os.getpid() != self.pid:
            self.real_exit(status)
        return status if self.abrupt_status is None else self.abrupt_status

    def prepare(self) -> ModuleType:
        for number, saved in enumerate(self.streams):
            os.dup2(saved, number)
        fresh: Any = sys
        fresh.stdin = fresh.__stdin__ = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
        fresh.stdout = fresh.__stdout__ = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
        sys.argv = list(self.arguments)
        sys.path = list(self.search_path)
        sys.setrecursionlimit(self.recursion_limit)
        self.abrupt_status = None
        script = sys.modules["__main__"] = ModuleType("__main__")
        vars(script).update(__file__=self.arguments[0], __builtins__=builtins)
        return script

    def execute(self, script: ModuleType) -> int:
        try:
            exec(self.code, vars(script))
        except SystemExit as ending:
            if ending.code is None or isinstance(ending.code, int):
                return ending.code or 0
            print(ending.code, file=sys.stderr)
            return 1
        except AbruptExit:
            pass
        except BaseException:
            traceback.print_exc(limit=-8)
            return 1
        return 0

    def clean_up(self, script: ModuleType) -> None:
        for stream in (sys.stdout, sys.__stdout__, sys.stderr):
            with contextlib.suppress(Exception):
                stream.flush()  # type: ignore[union-attr]
        grew = len(sys.modules) != len(self.modules) and self.forget_own_modules()
        vars(script).clear()
        vars(sys).update(self.system)
        if vars(builtins) != self.builtins:
            vars(builtins).clear()
            vars(builtins).update(self.builtins)
        # A file object left over from this case would close its descriptor during the next.
        gc.collect()
        gc.enable()
        if grew:
            gc.freeze()

    def forget_own_modules(self) -> bool:
        """True if other modules came in, which stay."""
        before = len(self.modules)
        for name in sys.modules.keys() - self.modules:
            file = getattr(sys.modules[name], "__file__", None) or ""
            library = (
                file.startswith(self.installed) or "site-packages" in file or name.startswith("mazefuzz")
            )
            if file.endswith(".py") and not library:
                del sys.modules[name]
            else:
                self.modules.add(name)
        return len(self.modules) > before


def main() -> None:
    control = Path(os.environ.pop("MAZEFUZZ_CONTROL"))
    requests, replies = os.open(control / "requests", os.O_RDONLY), os.open(control / "replies", os.O_WRONLY)
    host = Host(sys.argv[1:])
    read, write = os.read, os.write
    os._exit = host.exit_abruptly
    SourceFileLoader.get_code = functools.cache(SourceFileLoader.get_code)  # type: ignore[method-assign]
    this_module = sys.modules["__main__"]  # noqa: F841 (kept alive once the script takes its name)
    gc.freeze()
    write(replies, b"!")
    for served in range(1, CASES_PER_LIFE + 1):
        if not read(requests, 1):
            break
        status = host.run_case()
        spoilt = served == CASES_PER_LIFE or threading.active_count() > 1 or sys.stderr.closed
        write(replies, bytes((ord("r" if spoilt else "e"), status & 255)))
    host.real_exit(0)


if __name__ == "__main__":
    main()
