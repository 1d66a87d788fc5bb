"""`check --watch`: each check is a process of its own, which the next save interrupts."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import watchfiles

from mazefuzz.cli.exit_status import ExitStatus
from mazefuzz.cli.options import Common
from mazefuzz.cli.out_folder import DEFAULT_OUT
from mazefuzz.config import find_configs
from mazefuzz.runner.languages import load_languages

WATCHED = "MAZEFUZZ_WATCHED"
"""This variable tells the check to run the last findings first, and not to watch again."""
_OTHER_SUFFIXES = (".h", ".hpp", ".toml", ".in", ".ans", ".out")
_TICK_MILLISECONDS, _SECONDS_TO_STOP = 200, 10


def watch(solvers: Sequence[str], common: Common) -> int:
    configs = find_configs(Path.cwd())
    written = [DEFAULT_OUT, common.out, common.corpus]
    written += [config.options.get(key) for config in configs for key in ("out", "corpus")]
    ours = [folder.absolute() for folder in written if folder]
    suffixes = {suffix for each in load_languages(configs[0].languages).values() for suffix in each.suffixes}
    named = [*solvers, common.reference, common.checker, common.validator, common.generator, common.problem]
    files = {Path(name.rpartition(":")[0] or name).absolute() for name in named if name}
    folders = {configs[0].folder, *(file.parent for file in files if file.exists())}
    is_not_hidden = watchfiles.DefaultFilter()

    def is_source(change: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        is_ours = path.suffix not in suffixes and any(map(path.is_relative_to, ours))
        is_relevant = path in files or path.suffix in (*suffixes, *_OTHER_SUFFIXES)
        return is_relevant and not is_ours and is_not_hidden(change, name)

    saves = watchfiles.watch(
        *folders,
        watch_filter=is_source,
        rust_timeout=_TICK_MILLISECONDS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    next(saves)  # It watches only from its first tick on.
    process, is_waiting = _start_check(), False
    try:
        for changes in saves:
            if changes:
                _stop(process)
                print(f"\n{os.path.relpath(min(changes)[1])} has changed.", file=sys.stderr)
                process, is_waiting = _start_check(), False
            elif not is_waiting and process.poll() is not None:
                print("Waiting for a change. Ctrl-C ends it.", file=sys.stderr)
                is_waiting = True
    except KeyboardInterrupt:
        pass
    finally:
        _stop(process)
    return ExitStatus.INTERRUPTED


def _start_check() -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-P", "-m", "mazefuzz", *sys.argv[1:]]
    # In its own group it does not get the terminal's Ctrl-C as well as our signal.
    return subprocess.Popen(
        command, env=os.environ | {WATCHED: "1"}, stdin=subprocess.DEVNULL, process_group=0
    )


def _stop(process: "subprocess.Popen[bytes]") -> None:
    process.send_signal(signal.SIGTERM)
    try:
        process.wait(_SECONDS_TO_STOP)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
