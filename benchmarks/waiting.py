"""How long a short command takes from start to end with warm caches, in units of importing NumPy."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

EXAMPLES = Path(__file__).parent.parent / "examples"
MAZEFUZZ = Path(sys.executable).with_name("mazefuzz")
ROUNDS, TIMEOUT = 15, 180
SMALL_MAZE = b"4 4\nWWWW\nWSKW\nWEDW\nWWWW\n"
UNIT = [sys.executable, "-c", "import numpy"]
COMMANDS = {
    "`solve`, on a small maze": ([MAZEFUZZ, "solve"], 0, 3),
    "`check no_way_back.py --fail-fast`": (
        [MAZEFUZZ, "check", EXAMPLES / "no_way_back.py", "--fail-fast"],
        1,
        10,
    ),
}
"""Each with its exit status and its target."""


def seconds(command: list[str | Path], status: int = 0, **environment: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        ran = subprocess.run(
            command,
            input=SMALL_MAZE,
            capture_output=True,
            cwd=folder,
            env=os.environ | environment,
            timeout=TIMEOUT,
        )
        assert ran.returncode == status, ran.stderr
        return time.perf_counter() - started


def main() -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print("| command | seconds | units | target | the first time ever, seconds |\n|---|---|---|---|---|")
    for name, (command, status, target) in COMMANDS.items():
        with tempfile.TemporaryDirectory() as empty:
            first = seconds(command, status, NUMBA_CACHE_DIR=empty, XDG_CACHE_HOME=empty)
        seconds(command, status)
        pairs = [(seconds(command, status), seconds(UNIT)) for _ in range(ROUNDS)]
        ours, units = median(each for each, _ in pairs), median(each / unit for each, unit in pairs)
        print(f"| {name} | {ours:.2f} | {units:.1f} | {target} | {first:.1f} |", flush=True)


if __name__ == "__main__":
    main()
