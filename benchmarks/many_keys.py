"""`mazefuzz solve` on 81×81 mazes with 26 keys that are nearly trees.

Targets: under 5 s and 1 GB, and of the first nine the slowest within twice the median.
"""

import resource
import subprocess
import sys
import time
from random import Random
from statistics import median

from mazefuzz.fuzz.mazes.drafts.distances import distances, route
from mazefuzz.fuzz.mazes.drafts.draft import Draft
from mazefuzz.inputs.size import Size
from mazefuzz.maze.grid import legal_maze
from mazefuzz.maze.problem_file.loader import load_problem
from mazefuzz.maze.tiles import DOOR, FLOOR, KEY, START, WALL

KINDS = [(doors, loops) for doors in (25, 12, 0) for loops in (0, 4, 20)]
MAZES, TIMEOUT = 63, 120


def dig(draft: Draft, rng: Random) -> None:
    """Its own, so that a change to the product's generators cannot swap a hard maze for an easy one."""
    stack = [rng.randrange(len(draft.cells))]
    while stack:
        around = draft.sides(cell := stack.pop())
        if draft.cells[cell] == WALL and sum(draft.cells[near] for near in around) <= FLOOR:
            draft.cells[cell] = FLOOR
            rng.shuffle(around)
            stack += around


def vault(seed: int, doors: int, loops: int) -> str:
    """Keys in dead ends. Each door is on the way to a later key, and on the way to no earlier one."""
    rng, problem = Random(seed), load_problem("aoc2019-18-loose")
    draft = Draft.filled(problem, Size(81, 81), WALL)
    dig(draft, rng)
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


def seconds(text: str) -> float:
    command = [sys.executable, "-m", "mazefuzz", "solve", "--problem", "aoc2019-18-loose"]
    started = time.perf_counter()
    subprocess.run(command, input=text, text=True, stdout=subprocess.DEVNULL, check=True, timeout=TIMEOUT)
    return time.perf_counter() - started


def main() -> None:
    seconds(vault(0, 0, 0))  # Compiles.
    times = [seconds(vault(seed, *KINDS[seed % len(KINDS)])) for seed in range(MAZES)]
    print("| mazes | median, s | slowest, s | ratio |\n|---|---|---|---|")
    for part in times[: len(KINDS)], times:
        print(f"| {len(part)} | {median(part):.1f} | {max(part):.1f} | {max(part) / median(part):.2f}× |")
    print(f"\nThe peak was {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024} MB.")


if __name__ == "__main__":
    main()
