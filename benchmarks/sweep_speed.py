"""`sweep two-phase` against plain C on one core (target 1.5×), on two cores (1.8×), and on Dask."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path


def sweep(size: str, scratch: str, *options: str) -> tuple[dict, float]:
    command = [sys.executable, "-m", "mazefuzz", "sweep", "two-phase", "--size", size, "--json", *options]
    (run,) = json.loads(subprocess.run(command, cwd=scratch, capture_output=True).stdout)["runs"]
    return run["census"], run["cases"] / run["seconds"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="6x6")
    parser.add_argument("--scheduler", help="of a cluster with two threads in all")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        baseline = Path(scratch, "baseline")
        subprocess.run(["gcc", "-O2", Path(__file__).with_name("plain_sweep.c"), "-o", baseline], check=True)
        *counts, seconds = subprocess.check_output([baseline, *arguments.size.split("x")], text=True).split()
        plain = int(counts[0]) / float(seconds)
        census, one = sweep(arguments.size, scratch, "--jobs", "1")
        ours = [
            census["mazes"],
            census["unsolvable"],
            census["answer_sum"],
            census["failures"].get("hang", 0),
            0,
        ]
        assert ours == list(map(int, counts)), "the two censuses differ"
        two = sweep(arguments.size, scratch, "--jobs", "2")[1]
        print(f"plain C   {plain / 1e6:6.1f} million mazes a second")
        print(f"one core  {one / 1e6:6.1f}  {one / plain:.2f}× plain C")
        print(f"two cores {two / 1e6:6.1f}  {two / one:.2f}× one core")
        if arguments.scheduler:
            spread = sweep(arguments.size, scratch, "--scheduler", arguments.scheduler)[1]
            print(f"Dask      {spread / 1e6:6.1f}  {spread / two:.2f}× two cores")


if __name__ == "__main__":
    main()
