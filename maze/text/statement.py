"""Describes a problem in words, for its listing and its statement. Symbols are quoted with `code`."""

import re

from mazefuzz.inputs.layout import Line, Repeat
from mazefuzz.inputs.text.write import line_template
from mazefuzz.maze.code_spans import code
from mazefuzz.maze.maze_problem import UNLIMITED, MazeProblem
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.tiles import DOORS, KEYS, PORTALS

_FIELD_WORDS = {"side": "size", "limit": "step_limit"}
_CASES = {
    "counted": "The number of cases comes first.",
    "until-eof": "Cases follow one another until the input ends.",
    "until-zeros": "Cases follow one another until the line {}.",
}
_UPPER_BOUNDS = {"cells": "the number of cells", "height": "the height", "width": "the width"}
_PROMISES = {
    "solvable": "There is always a path.",
    "not-all-wall": "Not every cell is a wall.",
    "first-letters": "The keys are the first letters, without gaps.",
    "doors-have-keys": "Each door has its key.",
    "keys-have-doors": "Each key has its door.",
}


def summary(problem: MazeProblem) -> str:
    """Returns a few words on what is special about the problem's rules."""
    if problem.own_rules:
        return f"the rules in {problem.own_rules.file}"
    if not problem.has_rules:
        return "no rules"
    labels = [mechanic.label(problem) for mechanic in problem.mechanics]
    if problem.goal == "all-keys":
        labels.append("collect all")
    if problem.step_limit:
        labels.append("step limit")
    if problem.has_route:
        labels.append("print the path")
    return ", ".join(label for label in labels if label) or "start to exit"


def task(problem: Problem) -> list[str]:
    """Returns the sentences that state the rules, or [] if the problem file does not define them."""
    if not isinstance(problem, MazeProblem) or problem.own_rules or not problem.has_rules:
        return []
    sentences = []
    if problem.has_walls:
        sentences.append(f"The grid has walls ({code(problem.wall)}) and floor ({code(problem.floor)}).")
    sentences.append(_goal(problem))
    if problem.steps == MazeProblem.steps:
        sentences.append("A move is a step up, down, left or right.")
    sentences += [mechanic.sentence(problem) for mechanic in problem.mechanics]
    if problem.step_limit:
        sentences.append(f"The answer must be {problem.step_limit.replace('-', ' ')} the limit.")
    return [sentence for sentence in sentences if sentence]


def _goal(problem: MazeProblem) -> str:
    start = _end(problem, "start", "top left")
    if problem.goal == "exit":
        return f"Go from {start} to {_end(problem, 'exit', 'bottom right')}."
    if problem.goal == "all-keys":
        return f"Set out from {start}, and collect every key."
    if problem.goal == "border":
        return f"Go from {start} to any cell on the border."
    if problem.start:
        return f"Something spreads from every {code(problem.start)} at once."
    return f"Something spreads from {start}."


def input_format(problem: Problem) -> list[str]:
    layout = problem.spec.layout
    if not isinstance(problem, MazeProblem):
        return [f"The input is {code(str(layout))}, where {code(';')} ends a line.", *_constraints(problem)]
    sentences = [f"A case is {'; then '.join(filter(None, (_part(problem, node) for node in layout.body)))}."]
    if problem.placed_marks:
        sentences.append(f"Rows and columns count from {problem.first_index}.")
    if layout.cases in _CASES:
        sentences.append(_CASES[layout.cases].format(" and then ".join(map(code, layout.last_lines))))
        if layout.blank_lines:
            sentences.append("A blank line separates them.")
    promises = [_PROMISES[promise] for promise in problem.promises]
    return sentences + _limits(problem) + _counts(problem) + promises + _constraints(problem)


def output_format(problem: Problem) -> list[str]:
    error = f" Its absolute or relative error may be {problem.tolerance:g}." if problem.tolerance else ""
    if not (isinstance(problem, MazeProblem) and problem.has_rules):
        return [f"Print the answer.{error}"]
    meanings = _output_meanings(problem)
    success = f"Print {_answer(problem.output, meanings)}."
    if problem.longest_path:
        success += " Any path will do, of at most as many steps as there are cells."
    elif not problem.shortest:
        success += " Any path will do."
    if problem.stretch > 1:
        success += f" The answer may be up to {problem.stretch:g} times the least."
    success += error
    if problem.waypoints and "{cells}" in problem.output:
        success += " You may leave out the cells inside a straight run."
    if "solvable" in problem.promises or (problem.has_corner_ends and _is_open_ground(problem)):
        return [success]
    failure = "some cell is never reached" if problem.goal == "every-cell" else "there is no path"
    return [success, f"If {failure}, print {_answer(problem.no_path, meanings)}."]


def _output_meanings(problem: MazeProblem) -> dict[str, str]:
    """Returns what each field of the key `output` stands for."""
    if not problem.shortest:
        steps = "the length of your path" if problem.counts_moves else "the cost of your path"
    elif problem.goal == "every-cell":
        steps = "the time at which the last cell is reached"
    else:
        steps = "the length of a shortest path" if problem.counts_moves else "the least cost"
    letters = ", ".join(code(letter) for letter in problem.moves)
    cells = f"the row and column of each cell of the path, from {problem.first_index}"
    if problem.marks.keys() & PORTALS:
        cells += ", with both ends of each jump through a portal"
    return {
        "steps": steps,
        "moves": f"the moves of the path as one word of {letters} for up, down, left and right",
        "cells": cells,
        "case": "the number of the case",
    }


def _is_open_ground(problem: MazeProblem) -> bool:
    """Whether nothing can block a path: cells differ only in cost, and moves are side steps."""
    is_all_terrain = problem.marks.keys() <= set(problem.terrain)
    return (
        is_all_terrain
        and not (problem.has_walls or problem.step_limit)
        and problem.steps == MazeProblem.steps
    )


def _end(problem: MazeProblem, mark: str, corner: str) -> str:
    if problem.has_corner_ends:
        return f"the {corner} corner{' inside the outer wall' if problem.walled else ''}"
    return (
        f"the given {mark}" if f"{mark}_row" in problem.spec.layout.fields else code(getattr(problem, mark))
    )


def _part(problem: MazeProblem, line: Line | Repeat) -> str:
    assert isinstance(line, Line)
    if line.grid and problem.is_json:
        return "the grid in JSON"
    if line.grid:
        return "the rows, with a space between cells" if line.grid.is_spaced else "the rows"
    words = _FIELD_WORDS | (
        dict(zip(problem.side_names, ("height", "width"), strict=True)) if not problem.square else {}
    )
    named = re.sub(r"\{(\w+)\}", lambda field: words.get(field[1], field[1]), line_template(line))
    return f"a line {code(named)}" if named else ""


def _constraints(problem: Problem) -> list[str]:
    lines = problem.assumptions.narrow.where
    return [f"The constraints are {', '.join(map(code, lines))}."] if lines else []


def _limits(problem: MazeProblem) -> list[str]:
    width = "the same" if problem.square else problem.width
    area = f", with at most {problem.area:,} cells" if problem.area < UNLIMITED else ""
    sentences = [f"The height is {problem.height}, and the width {width}{area}."]
    for name, low, high in problem.numbers:
        bound = _UPPER_BOUNDS[high] if isinstance(high, str) else str(high)
        if isinstance(high, str) and low > 1:
            bound += f", or {low} if that is more"
        sentences.append(f"{code(name)} is {low} to {bound}.")
    if problem.walled:
        exception = ", except for the exit" if problem.exit_in_wall else ""
        sentences.append(f"The outer ring is wall{exception}.")
    if problem.corners:
        where = " inside it" if problem.walled else ""
        sentences.append(f"The first and the last corner{where} are {code(problem.floor)}.")
    return sentences


def _counts(problem: MazeProblem) -> list[str]:
    """States how often each mark occurs, if that is limited. All keys share one phrase, as do all doors."""
    counts = {}
    for tile, mark in problem.marks.items():
        is_placed = f"{mark.key}_row" in problem.spec.layout.fields
        if mark.allowed != (0, UNLIMITED) and tile not in PORTALS and not is_placed:
            letters = getattr(problem, mark.key) if tile in KEYS or tile in DOORS else mark.symbol
            name = f"of each of {code(letters)}" if letters != mark.symbol else code(letters)
            counts[name] = f"{mark.allowed} {name}"
    return [f"A grid has {', '.join(counts.values())}."] if counts else []


def _answer(template: str, fields: dict[str, str]) -> str:
    """Describes an output template in words. `fields` has the meaning of each field."""
    lines = []
    for line in template.splitlines():
        used = [name for name in re.findall(r"\{(\w+)\}", line) if name in fields]
        if used and line == f"{{{used[0]}}}":
            lines.append(fields[used[0]])
            continue
        letters = dict(zip(used, "XYZW", strict=False))
        shown = line
        for name, letter in letters.items():
            shown = shown.replace(f"{{{name}}}", letter)
        meanings = " and ".join(f"{letter} is {fields[name]}" for name, letter in letters.items())
        lines.append(f"{code(shown)}, where {meanings}" if meanings else code(shown))
    return "; then on a new line ".join(lines)
