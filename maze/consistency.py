"""The keys of a problem that make sense only together."""

from mazefuzz.maze.errors import InputError
from mazefuzz.maze.format import PLACE_FIELDS, SIZE_FIELDS, slots
from mazefuzz.maze.problem import QUARTERS, Problem
from mazefuzz.maze.tiles import MAX_COLOURS, MAX_OTHERS

_KNOWN_FIELDS = (*SIZE_FIELDS, "limit", *PLACE_FIELDS)


def check_consistency(problem: Problem) -> None:
    for check in (_check_alphabet, _check_goal, _check_room, _check_fields, _check_input, _check_output):
        check(problem)


def _require(holds: object, key: str, cause: str) -> None:
    if not holds:
        raise InputError(f"{key}: {cause}")


def _check_alphabet(problem: Problem) -> None:
    owners: dict[str, str] = {}
    symbols = [(key, getattr(problem, key)) for key in ("wall", "floor", "start", "exit")]
    symbols += [(key, letter) for key in ("keys", "doors") for letter in getattr(problem, key)]
    for key, symbol in [*symbols, *(("others", other.symbol) for other in problem.others)]:
        _require(symbol not in owners, key, f"{symbol!r} is already used by {owners.get(symbol)}")
        if symbol:
            owners[symbol] = key
    _require(problem.colours <= MAX_COLOURS, "keys", f"at most {MAX_COLOURS} letters are supported")
    _require(len(problem.others) <= MAX_OTHERS, "others", f"at most {MAX_OTHERS} are supported")
    _require(
        len(problem.doors) in (0, problem.colours),
        "doors",
        f"needs one letter for each of the {problem.colours} keys, but has {len(problem.doors)}",
    )


def _check_goal(problem: Problem) -> None:
    if not problem.has_rules:
        for key in ("keys", "promises", "habits", "step_limit"):
            _require(not getattr(problem, key), key, 'has no meaning when the goal is "none"')
        return
    _require(problem.start, "start", f'missing, but the goal is "{problem.goal}"')
    _require(not problem.others, "others", 'the rules know no other cells: set goal = "none"')
    _require(not problem.is_wide, "goal", 'must be "none" where a cell is more than one character')
    if problem.goal == "exit":
        _require(problem.exit, "exit", 'missing, but the goal is "exit"')
    else:
        _require(problem.keys and problem.each_key.high, "keys", 'none, but the goal is "all-keys"')
        _require(not problem.exit, "exit", 'has no meaning when the goal is "all-keys"')
        _require(problem.each_key.high == 1, "each_key", 'must be 1 or [0, 1] when the goal is "all-keys"')
    _require(problem.doors or "keys-have-doors" not in problem.assumed, "promises", "there are no doors")
    _require(
        not (problem.step_limit and "solvable" in problem.assumed),
        "step_limit",
        'cannot be combined with the promise "solvable"',
    )
    has_its_needs = (
        problem.walled and not problem.corners and {"solvable", "doors-have-keys"} <= problem.assumed
    )
    needs = f'"{QUARTERS}" needs an outer wall, "solvable" and "doors-have-keys", and no fixed corners'
    _require(QUARTERS not in problem.habits or has_its_needs, "habits", needs)


def _check_room(problem: Problem) -> None:
    largest = problem.largest()
    marks = len(problem.required_marks) + (problem.goal == "all-keys")
    has_room = min(problem.inside(largest)) > 0 and problem.free_cells(largest) >= marks
    _require(has_room, "height, width", f"the largest maze has no room for its {marks} marks")
    _require(problem.area >= problem.height.low * problem.width.low, "area", "is below the least size")
    _require(
        not problem.square or problem.height == problem.width, "square", "height and width must be alike"
    )


def _check_fields(problem: Problem) -> None:
    fields, numbers = problem.format.fields, [number.name for number in problem.numbers]
    for key in ("header", "footer"):
        for name in slots(getattr(problem, key)):
            known = ", ".join(f"{{{each}}}" for each in _KNOWN_FIELDS)
            cause = f"must be made of {known} and the names in `numbers`, but has {{{name}}}"
            _require(name.isdigit() or name in (*_KNOWN_FIELDS, *numbers), key, cause)
    _require(len(set(fields)) == len(fields), "header", "names a field twice")
    _require(not set(slots(problem.footer)) & set(SIZE_FIELDS), "footer", "the size belongs in the header")
    for number in problem.numbers:
        is_own = number.name.isidentifier() and number.name not in _KNOWN_FIELDS
        _require(is_own, "numbers", f"{number.name!r} cannot be the name of a number")
        _require(number.name in fields, "numbers", f"{{{number.name}}} is in neither header nor footer")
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


def _check_input(problem: Problem) -> None:
    form, symbols = problem.format, problem.written_symbols
    has_height = "height" in form.fields or "side" in form.fields
    _require(problem.cases == "one" or has_height, "cases", "needs {height} or {side} in the header")
    is_numbers = form.cells in ("spaced", "json-numbers")
    _require(is_numbers or not problem.is_wide, "cells", 'must be "spaced" where one is several characters')
    all_numbers = all(symbol.lstrip("-").isdigit() for symbol in symbols)
    _require(form.cells != "json-numbers" or all_numbers, "cells", "are not all numbers")
    if form.is_json:
        lines = (form.header + "\n" + form.footer).split("\n")
        is_arguments = all(len(slots(line)) <= 1 or (line[0] + line[-1] == "[]") for line in lines)
        _require(is_arguments, "header, footer", "each line must be one number, or a list in brackets")
    elif problem.method:
        is_bare = not form.header and not form.footer and form.cells == "joined"
        _require(is_bare, "method", 'takes bare rows with header = "", or else JSON cells')


def _check_output(problem: Problem) -> None:
    counts = [problem.output.count(field) for field in ("{steps}", "{moves}", "{cells}")]
    is_answer = any(counts) and max(counts) == 1 and sum(counts[1:]) <= 1
    _require(
        is_answer, "output", "must hold {steps} once, or {moves} or {cells}, or {steps} and one of those"
    )
    _require(len(set(problem.moves)) == 4, "moves", "must be four different characters")
    _require(
        problem.shortest or problem.format.has_route, "shortest", "needs {moves} or {cells} in the output"
    )
    _require(problem.shortest or not problem.step_limit, "shortest", "must be true with a step limit")
    is_plain = (problem.output, problem.no_path) == ("{steps}", "-1")
    _require(problem.has_rules or is_plain, "output", 'has no meaning when the goal is "none"')
