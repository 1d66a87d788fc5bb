"""Says what was inferred: in sentences for a report, and as a problem file for `init`."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import tomli_w

from mazefuzz.inputs.assumptions import Assumption
from mazefuzz.inputs.spec import InputSpec
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.problem_file.loader import FORMAT

_NEEDS_NO_ESCAPE = re.compile(r"[\n !#-\[\]-~]*")
_BOUND = re.compile(r"([\w(), ]+) ([<>])=? (.+)")
_PATH_KEYS = ("wall", "floor", "start", "exit", "first_index", "moves", "output", "no_path")


def sentences(problem: Problem, has_layout_option: bool, has_tolerance_option: bool) -> list[str]:
    if not problem.spec.layout.body:
        return [
            "No layout fits the generator's inputs, so they cannot be shrunk. To have that, give --layout."
        ]
    source = (
        "the generator's inputs" if problem.has_generator else "the sample" + "s" * (len(problem.samples) > 1)
    )
    parts = [] if has_layout_option else [f"the layout `{problem.spec.layout}`"]
    parts += _with_ranges_joined([line for each in _strongest(problem.guesses) for line in each.lines])
    if problem.method:
        parts.append(f"the method {problem.method}")
    if problem.tolerance and not has_tolerance_option:
        parts.append(f"answers within {problem.tolerance:g}")
    if isinstance(rules := problem.path_rules, MazeProblem):
        ends = "between the given cells" if rules.placed_marks else f"from {rules.start} to {rules.exit}"
        parts.append(f"any shortest path {ends} as the answer")
    use = (
        "Shrinking keeps to that."
        if problem.has_generator
        else "The statement's constraints, given with --where, replace these."
    )
    return [f"Assumed from {source}: {'; '.join(parts)}.", use] if parts else []


def _strongest(assumptions: Sequence[Assumption]) -> list[Assumption]:
    """Leaves out each bound that a lower rung implies. A bound by a field implies none by a number."""

    def ladder(assumption: Assumption) -> tuple[str, bool]:
        return assumption.topic, bool(re.search(r"[<>]=? [A-Za-z]", assumption.lines[0]))

    return [
        each
        for each in assumptions
        if all(each.rung <= other.rung for other in assumptions if ladder(other) == ladder(each))
    ]


def _with_ranges_joined(lines: list[str]) -> Iterator[str]:
    """Writes `H >= 2` and `H <= 6` as `2 <= H <= 6`."""
    bounds = [match for match in map(_BOUND.fullmatch, lines) if match]
    lows = {match[1]: match[3] for match in bounds if match[2] == ">"}
    joined = {match[1] for match in bounds if match[2] == "<"} & lows.keys()
    for line in lines:
        match = _BOUND.fullmatch(line)
        if not match or match[1] not in joined:
            yield line
        elif match[2] == "<":
            yield f"{lows.pop(match[1])} <= {line}" if match[1] in lows else line


def open_points(problem: Problem) -> list[str]:
    """What the samples could not tell, for the user to check."""
    ties = [each.lines[0] for each in problem.guesses if each.topic == each.lines[0] and each.is_final]
    found = [
        f"the samples fit another layout as well, so `{tie}` is assumed. Give a sample where that is false"
        for tie in ties
    ]
    if problem.is_json and not problem.method:
        found.append("the samples do not tell the name of the method")
    return found


def problem_file(problem: Problem) -> str:
    spec, rules = problem.spec, problem.path_rules
    limits = [each for each in problem.guesses if each.is_final and each.topic != each.lines[0]]
    assumed = [each for each in _strongest(problem.guesses) if each not in limits]
    layout = str(rules.spec.layout if rules else spec.layout)
    groups = {
        "From --where.": spec.where,
        "Assumed from the samples. Delete each line that the statement does not promise.": _lines(assumed),
        "Guessed limits. Put in those of the statement.": _lines(limits),
    }
    lines = [
        f"# {line}" for point in open_points(problem) for line in textwrap.wrap(f"Check this: {point}.", 100)
    ]
    lines += [f"format = {FORMAT}", _toml_line("layout", layout), "where = ["]
    for comment, group in groups.items():
        lines += [f"    # {comment}"] if group else []
        lines += [
            f"    {_toml_string(_under_rules(line, spec, rules) if rules else line)}," for line in group
        ]
    keys = {"blank_lines": spec.layout.blank_lines, "tolerance": problem.tolerance, "method": problem.method}
    lines += ["]", *(_toml_line(key, value) for key, value in keys.items() if value)]
    lines += [_toml_line(key, rules.table[key]) for key in _PATH_KEYS if rules and key in rules.table]
    for sample in problem.samples:
        lines += [
            "",
            "[[samples]]",
            *(_toml_text(key, text) for key, text in sample._asdict().items() if text),
        ]
    return "\n".join(lines) + "\n"


def _lines(assumptions: Iterable[Assumption]) -> list[str]:
    return [line for each in assumptions for line in each.lines]


def _under_rules(line: str, spec: InputSpec, rules: Problem) -> str:
    """Under maze rules, the coordinates have fixed names, and every cell is a letter."""
    grid = spec.layout.grid
    assert grid
    if grid.name not in spec.letter_fields:
        # What stands before a cell's value, as in `A[1][1] == `, `count(A, ` and `A in {`.
        before = rf"\b{grid.name}(?:(?:\[[^]]*\])+ [=!]= |\) [=!]= |, | in \{{)"
        values = rf"({before})(-?\d+(?:, -?\d+)*)"
        line = re.sub(values, lambda found: found[1] + re.sub(r"-?\d+", r"'\g<0>'", found[2]), line)
    names = dict(zip(spec.layout.fields, rules.spec.layout.fields, strict=True))
    return re.sub(r"'[^']*'|\w+", lambda word: names.get(word[0], word[0]), line)


def _toml_line(key: str, value: Any) -> str:
    return tomli_w.dumps({key: value}).strip()


def _toml_string(text: str) -> str:
    return _toml_line("key", text).removeprefix("key = ")


def _toml_text(key: str, text: str) -> str:
    """tomli-w goes character by character, which takes seconds on a large sample."""
    if "\n" in text and _NEEDS_NO_ESCAPE.fullmatch(text):
        return f'{key} = """\n{text}"""'
    return tomli_w.dumps({key: text}, multiline_strings=True).strip()
