"""The `generate` command."""

import sys
from collections.abc import Callable
from pathlib import Path

from mazefuzz.cli.pipes import output_is_unread
from mazefuzz.cli.problem_argument import configured_problem
from mazefuzz.described.inference import Description, inferred_problem, refined_problem, stated_problem
from mazefuzz.fuzz import corpus
from mazefuzz.fuzz.mazes.exact_oracle import ExactOracle
from mazefuzz.fuzz.mazes.generators.shapes import SHAPES, draw_maze
from mazefuzz.fuzz.mazes.space import MazeSpace
from mazefuzz.fuzz.space.space import Space
from mazefuzz.fuzz.space_table import fitted, space_of
from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.generate.choices import Choices, SeededChoices
from mazefuzz.inputs.plurals import counted
from mazefuzz.inputs.size import Size
from mazefuzz.jobs import choose_seed, parse_judge_specs, parse_size
from mazefuzz.maze.input import Input, input_text
from mazefuzz.maze.legality import size_complaint
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.problem import Problem
from mazefuzz.runner.options import RunOptions

_MOST_REPEATS = 2000
_DEFAULT_SIDE = 12


def generate(
    *,
    problem_name: str | None,
    description: Description,
    count: int,
    size: str | None,
    max_size: str | None,
    shape: str | None,
    seed: int | None,
    out: Path | None,
) -> None:
    exact_size = parse_size(size) if size else None
    bound = exact_size or (parse_size(max_size) if max_size else None)
    problem = fitted(_problem(problem_name, description, bound), bound)
    whole = space_of(problem)
    if exact_size and whole.clamp(*exact_size) != exact_size:
        raise InputError(_size_complaint(problem, exact_size))
    space = space_of(problem, bound) if bound else whole
    most = space.box if bound else whole.clamp(_DEFAULT_SIDE, _DEFAULT_SIDE)
    draw_any = _drawer(space, exact_size or space.least, most, shape)
    chosen_seed = choose_seed(seed)
    print(f"Seed {chosen_seed}.", file=sys.stderr)
    choices = SeededChoices(chosen_seed)

    def draw() -> Input:
        for _ in range(_MOST_REPEATS):
            made = draw_any(choices)
            has_size = not exact_size or (made.height, made.width) == exact_size
            if has_size and not (problem.spec.where and problem.spec.violation((made.values,))):
                return made
        wanted = f"a {exact_size} {problem.noun}" if exact_size else f"any {problem.noun}"
        raise InputError(f"cannot make {wanted} that keeps the promises of {problem.name}")

    if out:
        _save_distinct(draw, count, out)
        return
    for index in range(count):
        separator = "\n" if index else ""
        print(separator + input_text((draw(),)), end="")
        if output_is_unread():
            return


def _problem(name: str | None, description: Description, bound: Size | None) -> Problem:
    if description.samples:
        return inferred_problem(description, parse_judge_specs(), RunOptions(), bound=bound)
    if description.layout is not None:
        return stated_problem(description)
    return refined_problem(configured_problem(name), description, has_generator=False)


def _size_complaint(problem: Problem, size: Size) -> str:
    if isinstance(problem, MazeProblem):
        return size_complaint(problem, *size) + ", or has no room for the marks"
    return f"a {size} grid is outside the limits of {problem.name}"


def _drawer(space: Space, least: Size, most: Size, shape: str | None) -> Callable[[Choices], Input]:
    if shape is None:
        return lambda choices: space.draw(choices, least, most)
    if not isinstance(space, MazeSpace):
        raise InputError(f"--shape is for mazes, and {space.problem.name} names no wall and floor")
    if shape not in SHAPES:
        raise InputError(f"unknown shape {shape!r}: the shapes are {', '.join(SHAPES)}")
    return lambda choices: draw_maze(choices, space.sizes, least, most, [shape])


def _save_distinct(draw: Callable[[], Input], count: int, out: Path) -> None:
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
        written = f"Wrote {counted(len(saved), case[0].problem.noun)}, not {count:,}"
        print(
            f"{written}: {_MOST_REPEATS:,} more draws gave no new one. Allow a larger size.", file=sys.stderr
        )
