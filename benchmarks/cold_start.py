"""The first run on a new machine: the time until a counterexample, and a passing job over a warm one."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"
CHECK = [sys.executable, "-m", "mazefuzz", "check", "--seed", "1"]
TIMEOUT = 180


def until_a_small_counterexample(folder: Path) -> float:
    """A finding is saved as soon as it is confirmed."""
    started, environment = time.monotonic(), os.environ | {"MAZEFUZZ_CACHE": str(folder / "cache")}
    command = [*CHECK, EXAMPLES / "no_way_back.py", "--out", folder / "out"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            while not any(name.stem.split("-")[1] in ("4x5", "5x4") for name in folder.glob("out/*.in")):
                assert time.monotonic() - started < TIMEOUT and process.poll() is None
                time.sleep(0.02)
            return time.monotonic() - started
        finally:
            process.kill()


def job_seconds(folder: Path) -> float:
    started, environment = time.monotonic(), os.environ | {"MAZEFUZZ_CACHE": str(folder / "cache")}
    command = [*CHECK, EXAMPLES / "correct.py", EXAMPLES / "correct.js", *sys.argv[1:]]
    printed = subprocess.check_output(command, env=environment, cwd=folder, timeout=TIMEOUT, text=True)
    print(*(line for line in printed.splitlines() if "no fault found" in line), sep="\n")
    return time.monotonic() - started


def main() -> None:
    """Its arguments go to the job, as in `--budget 8`."""
    with tempfile.TemporaryDirectory() as folder:
        print(f"The smallest counterexample, cold: {until_a_small_counterexample(Path(folder)):.1f} s")
    with tempfile.TemporaryDirectory() as folder:
        cold, warm = job_seconds(Path(folder)), job_seconds(Path(folder))
    print(f"Two right solvers: cold {cold:.1f} s, warm {warm:.1f} s, ratio {cold / warm:.2f}")


if __name__ == "__main__":
    main()
