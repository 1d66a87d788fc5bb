"""The `solve` command. It searches a small input in plain Python, which is quicker than importing Numba."""

import sys
from contextlib import suppress
from pathlib import Path

from mazefuzz.cli.problem_argument import configured_problem
from mazefuzz.inputs.errors import InputError, TooManyStatesError
from mazefuzz.inputs.plurals import counted
from mazefuzz.maze import moving_ai
from mazefuzz.maze.grid import Maze, mazes_of
from mazefuzz.maze.input import case_area
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.outcome import Answer, Route
from mazefuzz.maze.problem import NO_PATH
from mazefuzz.maze.rules.python_search import walk
from mazefuzz.maze.system.files import read_stream, read_text
from mazefuzz.maze.text.reader import parse_case
from mazefuzz.maze.text.writer import answer_text
from mazefuzz.reports.escaping import as_line

_SMALL_AREA, _FEW_STATES = 2500, 10_000


def solve(file: Path | None, problem_name: str | None, draw: bool) -> None:
    from_input = file is None or str(file) == "-"
    problem = configured_problem(problem_name, [file] if file else [])
    if file and moving_ai.is_moving_ai(file):
        return _solve_scenarios(file, moving_ai.require_suitable(problem), draw)
    name = "<stdin>" if from_input else str(file)
    text = read_stream(sys.stdin.buffer, name) if from_input else read_text(Path(name))
    if not isinstance(problem, MazeProblem):
        raise InputError(f"{problem.name} has no rules of its own: only a --reference knows its answers")
    case = mazes_of(parse_case(text, problem, name))
    is_small = problem.has_rules and case_area(case) <= _SMALL_AREA and not draw
    for number, maze in enumerate(case, 1):
        answer = _answer(maze, _FEW_STATES // len(case) if is_small else 0)
        print(answer_text(problem, [answer], number), flush=True)
        if draw:
            _draw(maze, answer)


def _solve_scenarios(file: Path, problem: MazeProblem, draw: bool) -> None:
    scenarios, different = moving_ai.read_scenarios(file), []
    for scenario in scenarios:
        maze = scenario.maze(problem) if scenario.start != scenario.goal else None
        answer = float(_answer(maze, states_in_python=0)) if maze else 0
        print(answer_text(problem, [answer]), flush=True)
        if draw and maze:
            _draw(maze, answer)
        if not scenario.agrees_with(answer):
            different.append(f"{scenario.place} has {scenario.length}")
    agreed = f"{len(scenarios) - len(different):,} of {counted(len(scenarios), 'length')} in the file agree."
    print(as_line(f"{agreed} {different[0]}." if different else agreed), file=sys.stderr)


def _answer(maze: Maze, states_in_python: int) -> Answer:
    problem = maze.problem
    if states_in_python:
        with suppress(TooManyStatesError):
            walked = walk(problem, maze, states_in_python)
            steps = problem.within_limit(walked.cost, maze.step_limit)
            has_route = problem.has_route and steps != NO_PATH
            return Route.of(steps, cells=walked.path) if has_route else steps
    from mazefuzz.fuzz.mazes.exact_oracle import ExactOracle

    return ExactOracle().expected((maze,))[0]


def _draw(maze: Maze, answer: Answer) -> None:
    from rich.text import Text

    from mazefuzz.cli.consoles import consoles
    from mazefuzz.reports.text.ascii_maze import draw_route
    from mazefuzz.reports.text.route_words import route_in_words
    from mazefuzz.solvers import exact

    path = exact.shortest_path(maze) if answer != NO_PATH else []
    rows, legend = draw_route(maze, path)
    words = [Text(line) for line in (legend, route_in_words(maze, path, answer)) if line]
    consoles().output.print(Text("\n").join(rows + words), soft_wrap=True)
