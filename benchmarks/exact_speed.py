"""`exact` against a plain `g++ -O2` state BFS on 500×500 mazes, both warm. Target: at least 1×."""

import faulthandler
import subprocess
import tempfile
import timeit
from functools import partial
from pathlib import Path

from mazefuzz.fuzz.mazes.generators.shapes import build
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.inputs.size import Size
from mazefuzz.maze.input import input_text
from mazefuzz.maze.problem_file.loader import load_problem
from mazefuzz.solvers import exact


def main() -> None:
    faulthandler.dump_traceback_later(600, exit=True)
    with tempfile.TemporaryDirectory() as scratch:
        baseline = Path(scratch, "baseline")
        subprocess.run(["g++", "-O2", Path(__file__).with_name("state_bfs.cpp"), "-o", baseline], check=True)
        print("| shape | answer | C++ ms | exact ms | ratio |\n|---|---|---|---|---|")
        for shape in ("scatter", "corridors", "rooms", "bottleneck", "lost-key", "key-chain"):
            maze = build(shape, load_problem("nc15136"), Size(500, 500), SeededChoices(1))
            printed = subprocess.check_output([baseline], input=input_text((maze,)), text=True).split()
            assert exact.solve(maze) == int(printed[0])
            theirs = float(printed[1])
            ours = min(timeit.repeat(partial(exact.solve, maze), number=1, repeat=30))
            print(
                f"| {shape} | {printed[0]} | {theirs * 1e3:.2f} | {ours * 1e3:.2f} | {theirs / ours:.2f}× |"
            )


if __name__ == "__main__":
    main()
