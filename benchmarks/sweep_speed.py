"""`sweep two-phase` against plain C on one core (target 5×), and on two (1.8× that), as medians."""

import argparse
import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

TIMEOUT = 600


def sweep(size: str, scratch: str, jobs: int) -> tuple[list[int], float]:
    """The census in the order of the plain C, and the mazes a second."""
    command = [sys.executable, "-m", "mazefuzz", "sweep", "two-phase", "--size", size, "--jobs", str(jobs)]
    ran = subprocess.run([*command, "--json"], cwd=scratch, capture_output=True, timeout=TIMEOUT)
    (run,) = json.loads(ran.stdout)["runs"]
    census, failures = run["census"], run["census"]["failures"]
    counts = [census[name] for name in ("mazes", "unsolvable", "answer_sum")]
    return [*counts, failures.get("hang", 0), failures.get("wrong-answer", 0)], run["cases"] / run["seconds"]


def plain(program: Path, size: str) -> tuple[list[int], float]:
    *counts, seconds = subprocess.check_output([program, *size.split("x")], timeout=TIMEOUT).split()
    return list(map(int, counts)), int(counts[0]) / float(seconds)


def machine_gain(program: Path) -> float:
    """What two processes that share nothing get from the second core."""
    alone = plain(program, "5x6")[1]
    with ThreadPoolExecutor(2) as pool:
        return sum(rate for _, rate in pool.map(plain, [program] * 2, ["5x6"] * 2)) / alone


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", default=["5x7", "6x6"])
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    print(
        "| size | plain C, million/s | one core | over plain C | two cores over one | plain C twice at once |"
    )
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        program, source = Path(scratch, "plain"), Path(__file__).with_name("plain_sweep.c")
        subprocess.run(["gcc", "-O2", source, "-o", program], check=True, timeout=TIMEOUT)
        for size in arguments.sizes:
            rounds = []
            for _ in range(arguments.rounds):
                results = plain(program, size), sweep(size, scratch, 1), sweep(size, scratch, 2)
                censuses, (base, one, two) = zip(*results, strict=True)
                assert censuses[0] == censuses[1] == censuses[2], "the censuses differ"
                rounds.append((base / 1e6, one / 1e6, one / base, two / one, machine_gain(program)))
            base, one, *ratios = map(median, zip(*rounds, strict=True))
            print(f"| {size} | {base:.1f} | {one:.1f} |", *(f"{each:.2f}× |" for each in ratios), flush=True)


if __name__ == "__main__":
    main()
