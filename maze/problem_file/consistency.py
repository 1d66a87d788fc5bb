"""Checks that the keys of a problem file agree with each other."""

import re

from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.maze_problem import QUARTERS, MazeProblem
from mazefuzz.maze.tiles import HAZARD, MAX_COLOURS, MAX_OTHERS, PORTALS


def check_consistency(problem: MazeProblem) -> None:
    _check_alphabet(problem)
    _check_goal(problem)
    _check_mechanics(problem)
    _check_costs(problem)
    _check_promises(problem)
    _check_room(problem)
    _check_fields(problem)
    _check_input(problem)
    _check_output(problem)


def _require(holds: object, key: str, cause: str) -> None:
    if not holds:
        raise InputError(f"{key}: {cause}")


def _check_alphabet(problem: MazeProblem) -> None:
    _require(problem.colours <= MAX_COLOURS, "keys", f"at most {MAX_COLOURS} letters are supported")
    _require(len(problem.others) <= MAX_OTHERS, "others", f"at most {MAX_OTHERS} are supported")
    owners = {problem.wall: "wall"}
    mark_symbols = [(mark.key, mark.symbol) for mark in problem.marks.values()]
    for key, symbol in [("floor", problem.floor), *mark_symbols]:
        _require(symbol not in owners, key, f"{symbol!r} is already used by {owners.get(symbol)}")
        owners[symbol] = key
    _require(
        len(problem.doors) in (0, problem.colours),
        "doors",
        f"needs one letter for each key, which makes {problem.colours}, but has {len(problem.doors)}",
    )


def _check_goal(problem: MazeProblem) -> None:
    goal = f'the goal is "{problem.goal}"'
    if not problem.has_rules:
        keys = [key for key in ("keys", "promises", "habits", "step_limit") if getattr(problem, key)]
        keys += [", ".join(mechanic.__struct_fields__) for mechanic in problem.mechanics]
        if problem.own_rules:
            keys.append("rules")
        if keys:
            raise InputError(f"{keys[0]}: has no meaning when {goal}, as it is without a start")
        return
    if problem.goal != "exit":
        _require(not problem.exit, "exit", f"has no meaning when {goal}")
    if problem.goal == "all-keys":
        _require(problem.keys and problem.each_key.high, "keys", f"none, but {goal}")
        _require(problem.each_key.high == 1, "each_key", f"must be 1 or [0, 1] when {goal}")
    if problem.own_rules:
        _require(not problem.has_route, "output", "cannot hold a path under rules of your own")
        return
    _require(problem.start or problem.has_corner_ends, "start", f"missing, but {goal}")
    if problem.goal == "exit":
        _require(problem.exit or problem.has_corner_ends, "exit", f"missing, but {goal}")
    for other in problem.others:
        cause = f'the rules do not know {other.symbol!r}: give it `costs` or `rules`, or set goal = "none"'
        _require(other.symbol in dict(problem.costs), "others", cause)


def _check_mechanics(problem: MazeProblem) -> None:
    for mechanic in problem.mechanics:
        for key, cause in mechanic.key_errors(problem):
            raise InputError(f"{key}: {cause}")


def _check_costs(problem: MazeProblem) -> None:
    _require(problem.stretch >= 1, "stretch", "must be at least 1")
    if problem.stretch > 1:
        has_least_cost = problem.has_paths and problem.shortest and not problem.step_limit
        _require(has_least_cost, "stretch", "needs a shortest path as the answer, and no step limit")
    if problem.waypoints:
        has_jumps = problem.own_rules or problem.marks.keys() & PORTALS
        _require(problem.has_paths and not has_jumps, "waypoints", "needs a path, and no portals or `rules`")
    if problem.has_real_costs:
        # Rounding would decide a tie.
        _require(not problem.step_limit, "step_limit", "needs whole costs")
        _require(HAZARD not in problem.marks, "hazard", "needs whole costs")


def _check_promises(problem: MazeProblem) -> None:
    if problem.exit_in_wall:
        has_one_exit = (
            problem.exit and problem.exits == (1, 1) and "exit_row" not in problem.spec.layout.fields
        )
        cause = "needs an outer wall, rules, and one exit that is written in the grid"
        _require(problem.walled and has_one_exit and problem.has_rules, "exit_in_wall", cause)
    if "keys-have-doors" in problem.assumed:
        _require(problem.doors, "promises", "there are no doors")
    if "solvable" in problem.assumed:
        _require(not problem.step_limit, "step_limit", 'cannot be combined with the promise "solvable"')
    if QUARTERS in problem.habits:
        has_plain_wall = problem.walled and not problem.corners and not problem.exit_in_wall
        has_promises = {"solvable", "doors-have-keys"} <= problem.assumed
        cause = (
            f'"{QUARTERS}" needs an outer wall, "solvable" and "doors-have-keys", and plain keys and doors'
        )
        _require(has_plain_wall and has_promises and problem.is_plain, "habits", cause)


def _check_room(problem: MazeProblem) -> None:
    largest = problem.largest()
    marks = len(problem.required_marks)
    if problem.goal == "all-keys":
        marks += 1  # There must be a key.
    has_room = min(problem.inside(largest)) > 0 and problem.free_cells(largest) >= marks
    _require(has_room, "height, width", f"the largest maze has no room for its {marks} marks")
    _require(problem.area >= problem.height.low * problem.width.low, "area", "is below the least size")
    if problem.square:
        _require(problem.height == problem.width, "square", "height and width must be alike")


def _check_fields(problem: MazeProblem) -> None:
    fields = problem.spec.layout.fields
    for number in problem.numbers:
        _require(isinstance(number.high, str) or number.low <= number.high, "numbers", "a range is empty")
    for mark in ("start", "exit"):
        parts = sum(f"{mark}_{part}" in fields for part in ("row", "column"))
        _require(parts != 1, "header", f"{{{mark}_row}} and {{{mark}_column}} go together")
    _require("exit_row" not in fields or problem.exits == (1, 1), "exits", "must be 1, as it has coordinates")
    _require(
        ("limit" in fields) == bool(problem.step_limit),
        "step_limit",
        "and {limit} in the header go together: give both or neither",
    )


def _check_input(problem: MazeProblem) -> None:
    kind = problem.spec.letters[problem.grid.name]
    has_separators = (kind.is_spaced and not problem.is_json) or not kind.is_quoted
    _require(
        has_separators or not problem.is_wide, "cells", 'must be "spaced" where one is several characters'
    )
    _require(kind.is_quoted or problem.is_numeric, "cells", "are not all numbers")
    if problem.method and not problem.is_json:
        is_bare = len(problem.spec.layout.body) == 1 and not kind.is_spaced
        _require(is_bare, "method", 'takes bare rows with header = "", or else JSON cells')


def _check_output(problem: MazeProblem) -> None:
    steps, moves, cells = (problem.output.count(field) for field in ("{steps}", "{moves}", "{cells}"))
    paths = moves + cells
    cause = "must hold {steps} once, or {moves} or {cells}, or {steps} and one of those"
    _require(steps <= 1 and paths <= 1 and steps + paths > 0, "output", cause)
    _require(len(set(problem.moves)) == 4, "moves", "must be four different characters")
    if problem.shortest:
        _require(not problem.longest_path, "longest_path", "needs shortest = false")
    else:
        _require(problem.has_route, "shortest", "needs {moves} or {cells} in the output")
        _require(not problem.step_limit, "shortest", "must be true with a step limit")
    if cells and problem.cases != "one":
        begins_like_a_cell = any(re.match(r"[-0-9(\[{]", text) for text in (problem.output, problem.no_path))
        cause = "and `no_path` must begin with a word, to tell where one case's {cells} end"
        _require(not begins_like_a_cell, "output", cause)
    if not problem.has_rules:
        is_default = problem.output == "{steps}" and problem.no_path == "-1"
        _require(is_default, "output", 'has no meaning when the goal is "none"')
