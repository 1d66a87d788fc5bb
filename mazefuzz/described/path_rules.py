"""Finds maze rules that explain a reference which prints a path. Two right paths may differ."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import permutations, product
from typing import Any

from mazefuzz.described.printed_paths import path_formats
from mazefuzz.described.reference_probe import ReferenceProbe
from mazefuzz.fuzz.fields.space import FieldSpace
from mazefuzz.fuzz.mazes.exact_oracle import ExactOracle
from mazefuzz.fuzz.programs.probe_samples import typical_samples
from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.generate.choices import SeededChoices
from mazefuzz.inputs.points import points_of
from mazefuzz.maze.grid import read_mazes
from mazefuzz.maze.input import input_text
from mazefuzz.maze.maze_problem import MAX_SIDE, PLACE_FIELDS, MazeProblem
from mazefuzz.maze.problem import NO_PATH, Problem
from mazefuzz.maze.problem_file.loader import FORMAT, problem_from
from mazefuzz.maze.text.answer_readers import FormatReader

_PROBED_SIDES = [4] * 12 + [5] * 12 + [7] * 12
_MOST_SYMBOLS = 4
_UNUSED_WALLS = "#@"


def find_path_rules(problem: Problem, probe: ReferenceProbe) -> MazeProblem | None:
    """Returns None if the reference prints no path."""
    grid = problem.spec.layout.grid
    if grid is None or problem.assumptions.narrow.domains[grid.name].size > _MOST_SYMBOLS:
        return None
    cases = typical_samples(problem)
    if not problem.has_generator:
        space, choices = FieldSpace(problem), SeededChoices(0)
        cases += [(space.plain(space.clamp(side, side), choices),) for side in _PROBED_SIDES]
    printed = {
        input_text(case): output for case, output in zip(cases, probe.outputs(cases), strict=True) if output
    }
    formats = next(filter(None, (list(path_formats(output)) for output in printed.values())), [])
    if not formats:
        return None
    for output_keys, maze_keys in product(formats, _ways_to_be_a_maze(problem)):
        with suppress(InputError):
            if rules := _fitting({**maze_keys, **output_keys}, printed):
                return rules
    raise InputError(
        "the reference prints a path, and another may be as good: judge it with --checker. If only one"
        " is right, give --problem with the file that `mazefuzz init` prints without a reference"
    )


def _ways_to_be_a_maze(problem: Problem) -> Iterator[dict[str, Any]]:
    """Yields keys of a problem file, with each choice of the wall, the floor, the start and the exit."""
    spec = problem.assumptions.narrow
    layout, grid = spec.layout, spec.layout.grid
    assert grid
    symbols = list(map(str, spec.domains[grid.name].values()))
    placed = [name for point in points_of(spec)[:2] for name in (point.row, point.column)]
    names = dict(zip(placed, PLACE_FIELDS, strict=False)) if len(placed) == len(PLACE_FIELDS) else {}
    text = (
        str(layout) if grid.name in spec.letter_fields else str(layout).replace(str(grid), f"spaced {grid}")
    )
    singles = [names.get(name, name) for name in layout.fields if name != grid.name]
    keys = {
        "format": FORMAT,
        "name": problem.name,
        "layout": re.sub(r"\w+", lambda name: names.get(name[0], name[0]), text),
        "where": [f"0 <= {name} <= {MAX_SIDE}" for name in singles],
    }
    roles = ("floor", "wall") if names else ("start", "exit", "floor", "wall")
    spare = [wall for wall in _UNUSED_WALLS if wall not in symbols][:1]
    if len(roles) - 1 <= len(symbols) <= len(roles):
        for chosen, first_index in product(permutations(symbols), (1, 0) if names else (1,)):
            yield keys | dict(zip(roles, [*chosen, *spare], strict=False)) | {"first_index": first_index}


def _fitting(keys: dict[str, Any], printed: Mapping[str, str]) -> MazeProblem | None:
    """If these rules explain all that the reference printed, adds its words for "no path" to them."""
    rules, no_path_outputs = _maze_problem(keys), set()
    for given, output in printed.items():
        case = read_mazes(given, rules, rules.name)
        expected = ExactOracle().expected(case)
        answers = FormatReader(rules).read(output.encode(), len(case))
        if expected == (NO_PATH,):
            no_path_outputs.add(output)
        elif not answers or ExactOracle().mismatch(case, expected, answers):
            return None
    if len(no_path_outputs) > 1 or len(no_path_outputs) == len(set(printed.values())):
        return None
    return _maze_problem(keys | {"no_path": no_path_outputs.pop()}) if no_path_outputs else rules


def _maze_problem(keys: dict[str, Any]) -> MazeProblem:
    problem = problem_from(keys)
    assert isinstance(problem, MazeProblem)
    return problem
