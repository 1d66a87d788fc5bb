"""`mazefuzz solve` on 81×81 mazes with 26 keys that are nearly trees. Target: under 5 s and 1 GB."""

import resource
import subprocess
import sys
import time
from random import Random

from mazefuzz.fuzz.building.choices import SeededChoices
from mazefuzz.fuzz.building.distances import distances, route
from mazefuzz.fuzz.building.draft import Draft
from mazefuzz.fuzz.building.shapes import carve_tree
from mazefuzz.maze.grid import legal_maze
from mazefuzz.maze.problem import Size
from mazefuzz.maze.problem_file import load_problem
from mazefuzz.maze.tiles import DOOR, FLOOR, KEY, START, WALL


def vault(seed: int, doors: int, loops: int) -> str:
    """Keys in dead ends. Each door is on the way to a later key, and on the way to no earlier one."""
    rng, problem = Random(seed), load_problem("aoc2019-18-loose")
    draft = Draft.filled(problem, Size(81, 81), WALL)
    carve_tree(draft, SeededChoices(seed))
    start = draft.free_cell(len(draft.cells) // 2)
    reached = [cell for cell, steps in enumerate(distances(draft, start)) if steps > 0]
    ends = rng.sample(
        [cell for cell in reached if sum(draft.cells[near] for near in draft.neighbours(cell)) == 1], 26
    )
    ways = [route(draft, start, end) for end in ends]
    draft.cells[start] = START
    for colour, end in enumerate(ends):
        draft.cells[end] = KEY + colour
    for colour in rng.sample(range(25), doors):
        later = set().union(*ways[colour + 1 :]) - set().union(*ways[: colour + 1])
        if free := sorted(cell for cell in later if draft.cells[cell] == FLOOR):
            draft.cells[rng.choice(free)] = DOOR + colour
    for cell in rng.sample([cell for cell, tile in enumerate(draft.cells) if tile == WALL], loops):
        draft.cells[cell] = FLOOR
    return str(legal_maze(problem, *draft.framed()))


def main() -> None:
    command = [sys.executable, "-m", "mazefuzz", "solve", "--problem", "aoc2019-18-loose"]
    subprocess.run(command, input=vault(0, 0, 0), text=True, capture_output=True)  # Compiles.
    print("| doors | loops | answer | seconds | peak MB so far |\n|---|---|---|---|---|")
    for seed, (doors, loops) in enumerate((doors, loops) for doors in (25, 12, 0) for loops in (0, 4, 20)):
        text, started = vault(seed, doors, loops), time.perf_counter()
        done = subprocess.run(command, input=text, text=True, capture_output=True)
        seconds, peak = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
        print(f"| {doors} | {loops} | {done.stdout.strip() or 'refused'} | {seconds:.1f} | {peak // 1024} |")


if __name__ == "__main__":
    main()
