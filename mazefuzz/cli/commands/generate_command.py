"""The `generate` command."""

import sys
from collections.abc import Callable
from pathlib import Path

from mazefuzz.cli.pipes import output_is_unread
from mazefuzz.cli.problem_argument import configured_problem
from mazefuzz.fuzz import corpus
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.fuzz.mazes.exact_oracle import ExactOracle
from mazefuzz.fuzz.mazes.generators.shapes import SHAPES, draw_maze, suitable_shapes
from mazefuzz.fuzz.mazes.sizes import Sizes, within
from mazefuzz.jobs import choose_seed, parse_judge_specs, parse_size
from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.grid import Maze
from mazefuzz.maze.legality import size_complaint
from mazefuzz.inputs.plurals import counted
from mazefuzz.maze.text.writer import input_text
from mazefuzz.runner.options import RunOptions
from mazefuzz.sample_problem import from_samples

_MOST_REPEATS = 2000
_DEFAULT_SIDE = 12


def generate(
    *,
    problem_name: str | None,
    samples: list[Path],
    count: int,
    size: str | None,
    max_size: str | None,
    shape: str | None,
    seed: int | None,
    out: Path | None,
) -> None:
    problem = configured_problem(problem_name)
    if samples:
        guess = from_samples(samples, parse_judge_specs(), RunOptions())
        guess.require_certainty()
        problem = guess.problem
    if shape and shape not in SHAPES:
        raise InputError(f"unknown shape {shape!r}: the shapes are {', '.join(SHAPES)}")
    exact_size = parse_size(size) if size else None
    bound = exact_size or (parse_size(max_size) if max_size else None)
    problem = within(problem, bound)
    if exact_size and not Sizes(problem).fits(exact_size):
        raise InputError(size_complaint(problem, *exact_size) + ", or has no room for the marks")
    sizes = Sizes(problem, bound or Sizes(problem).clamp(_DEFAULT_SIDE, _DEFAULT_SIDE))
    least = exact_size or sizes.lowest(0)[0]
    chosen_seed = choose_seed(seed)
    print(f"Seed {chosen_seed}.", file=sys.stderr)
    choices = SeededChoices(chosen_seed)

    def draw() -> Maze:
        maze = draw_maze(choices, sizes, least, sizes.box, [shape] if shape else suitable_shapes(problem))
        if exact_size and maze.size != exact_size:
            raise InputError(f"cannot make a {exact_size} maze that keeps the promises of {problem.name}")
        return maze

    if out:
        _save_distinct(draw, count, out)
        return
    for index in range(count):
        separator = "\n" if index else ""
        print(separator + input_text((draw(),)), end="")
        if output_is_unread():
            return


def _save_distinct(draw: Callable[[], Maze], count: int, out: Path) -> None:
    """Files are named by their content, so a maze that is drawn twice would be one file."""
    saved: set[Path] = set()
    repeats = 0
    while len(saved) < count and repeats < _MOST_REPEATS:
        case = (draw(),)
        if corpus.path_of(out, case) in saved:
            repeats += 1
            continue
        answers = ExactOracle().expected(case) if case[0].problem.has_rules else ()
        saved.add(corpus.save(out, case, answers)[0])
        repeats = 0
    if len(saved) < count:
        written = f"Wrote {counted(len(saved), 'maze')}, not {count:,}"
        print(
            f"{written}: {_MOST_REPEATS:,} more draws gave no new one. Allow a larger size.", file=sys.stderr
        )
