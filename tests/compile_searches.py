"""Fills Numba's cache before the tests. Otherwise each xdist worker would compile the same functions."""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

ENVIRONMENT = os.environ | {"MAZEFUZZ_COMPILE_FIRST": "1"}
QUICK = "--cases 400 --seed 0 --max-size 9x9"
GROUPS = [
    [
        f"check {QUICK}",
        "sweep two-phase --size 4x5",
        "sweep exact --size 4x5",
        f"check exact --problem octile {QUICK}",
    ],
    [f"check exact --problem {name} {QUICK}" for name in ("boj2206", "boj4179", "boj4485", "leetcode864")],
]
"""The groups run side by side. They need mostly different functions."""


def run_group(commands):
    with tempfile.TemporaryDirectory() as folder:
        for command in commands:
            arguments = [sys.executable, "-m", "mazefuzz", *command.split()]
            subprocess.run(
                arguments, cwd=folder, env=ENVIRONMENT, capture_output=True
            )  # The tests report any failure.


with ThreadPoolExecutor() as pool:
    list(pool.map(run_group, GROUPS))
