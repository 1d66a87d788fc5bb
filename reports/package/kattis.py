"""A test set as files: plain pairs, or a Kattis problem package in the legacy format."""

import json
import pprint
import re
import uuid
from collections.abc import Sequence
from dataclasses import fields
from typing import NamedTuple

from msgspec.structs import asdict

from mazefuzz.inputs.layout import Line
from mazefuzz.inputs.text.write import line_template
from mazefuzz.maze.code_spans import code, pieces
from mazefuzz.maze.input import Case, input_text
from mazefuzz.maze.key_types import letters_of
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.outcome import Answers, Kind
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.rules.mechanics.border import Border
from mazefuzz.maze.rules.mechanics.costs import Costs
from mazefuzz.maze.rules.mechanics.keys import Keys
from mazefuzz.maze.rules.mechanics.portals import Portals
from mazefuzz.maze.text import statement
from mazefuzz.maze.text.writer import answer_text
from mazefuzz.reports.jinja import render
from mazefuzz.reports.package.layout_validator import layout_validator

_MIN_MEMORY_MB = 512
_FIELDS_NOT_EXPORTED = (
    "samples",
    "habits",
    "title",
    "urls",
    "method",
    "labels",
    "mechanics",
    "own_rules",
    "others",
    "exits",
    "each_key",
    "each_door",
    "judge",
    "allowances",
    "is_guessed",
    "has_generator",
    "guesses",
    "path_rules",
    "spec",
    "max_size",
    "table",
)
# Symbols are written by name, because `\symbol` depends on the font, and is lost in an HTML statement.
_IN_TEX = str.maketrans(
    {symbol: "\\" + symbol for symbol in "{}$&#_%"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "`": r"\textasciigrave{}",
        '"': r"\textquotedbl{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "×": r"$\times$",
    }
)
SUBMISSION_FOLDERS = {
    None: "accepted",
    Kind.WRONG_ANSWER: "wrong_answer",
    Kind.BAD_OUTPUT: "wrong_answer",
    Kind.TIMEOUT: "time_limit_exceeded",
    Kind.CRASH: "run_time_error",
}


class Test(NamedTuple):
    name: str
    case: Case
    answers: Answers = ()
    is_sample: bool = False


def stem_of(number: int, test: Test) -> str:
    return f"{number:02}-{test.name}"


def pairs(problem: Problem, tests: Sequence[Test], in_groups: bool = False) -> dict[str, str]:
    files = {}
    for number, test in enumerate(tests, 1):
        stem = stem_of(number, test)
        if in_groups:
            stem = f"data/sample/{stem}" if test.is_sample else f"data/secret/{stem}"
        files[f"{stem}.ans"] = answer_text(problem, test.answers) + "\n"
        files[f"{stem}.in"] = input_text(test.case)
    return files


def kattis_package(problem: Problem, tests: Sequence[Test], has_checker: bool) -> dict[str, str]:
    """Returns the package's files by path."""
    title = problem.title or problem.name
    programs = _maze_programs(problem, has_checker) if isinstance(problem, MazeProblem) else {}
    # A generator's inputs need not keep what was inferred from a few of them.
    spec = problem.spec if problem.has_generator else problem.assumptions.narrow
    if spec.where or not programs:
        name = "constraints" if programs else "validate"
        programs[f"input_validators/{name}.py"] = layout_validator(spec, allows_several=bool(problem.method))
    return {
        **pairs(problem, tests, in_groups=True),
        **programs,
        "problem_statement/problem.en.tex": render(
            "statement.tex.jinja",
            problem=problem,
            title=title,
            tex=_tex,
            prose=_prose,
            code=code,
            statement=statement,
        ),
        "problem.yaml": render(
            "problem.yaml.jinja",
            problem=problem,
            title=json.dumps(title),
            uuid=uuid.uuid4(),
            is_custom=has_checker or problem.has_route,
            memory=max(problem.memory_limit, _MIN_MEMORY_MB),
        ),
    }


def _maze_programs(problem: MazeProblem, has_checker: bool) -> dict[str, str]:
    # A user's own rules need mazefuzz, which a judge does not have. So their package has no solution.
    has_search = problem.has_rules and not problem.own_rules
    jobs = {"input_validators/validate.py": "input_validator"}
    if has_search:
        jobs["submissions/accepted/reference.py"] = "solution"
    if problem.has_route and not has_checker:
        jobs["output_validators/paths.py"] = "output_validator"
    return {
        path: render(
            "judge/program.py.jinja",
            rules=pprint.pformat(_as_data(problem) | _format_as_data(problem), sort_dicts=False),
            job=job,
            problem=problem,
            has_search=has_search,
            has_graph=has_search and (job == "output_validator" or not problem.is_plain),
        )
        for path, job in jobs.items()
    }


def _format_as_data(problem: MazeProblem) -> dict[str, object]:
    """The exported programs know the lines around the grid as templates, with fixed names for its sides."""
    layout, kind = problem.spec.layout, problem.spec.letters[problem.grid.name]
    height, width = problem.side_names
    names = {height: "side"} if height == width else {height: "height", width: "width"}
    parts: list[list[str]] = [[]]
    for line in (node for node in layout.body if isinstance(node, Line)):
        if line.grid:
            parts.append([])
            continue
        template = line_template(line)
        if layout.is_json and line.template is None and len(line.stated) > 1:
            template = f"[{template.replace(' ', ',')}]"
        parts[-1].append(re.sub(r"(?<={)\w+(?=})", lambda field: names.get(field[0], field[0]), template))
    header, footer = map("\n".join, parts)
    in_json = "json-numbers" if not kind.is_quoted else "json-letters" if kind.is_spaced else "json-strings"
    return {
        "header": header,
        "footer": footer,
        "cells": in_json if layout.is_json else "spaced" if kind.is_spaced else "joined",
        "cases": layout.cases,
        "last_lines": list(layout.last_lines),
        "blank_lines": layout.blank_lines,
        "fixed_height": int(height) if height.isdigit() else None,
    }


def _as_data(problem: MazeProblem) -> dict[str, object]:
    """Returns the problem's keys with every default filled in, as Python literals that need no imports."""
    data: dict[str, object] = {"walls_to_break": None, "hazard": None}
    data |= asdict(Costs()) | asdict(Keys()) | asdict(Border()) | asdict(Portals(portals=""))
    for mechanic in problem.mechanics:
        data |= {key: value for key, value in asdict(mechanic).items() if key in data}
    data["portals"] = list(letters_of(str(data["portals"])))
    for field in fields(problem):
        if field.name not in _FIELDS_NOT_EXPORTED:
            data[field.name] = _as_plain_tuples(getattr(problem, field.name))
    data["counts"] = {mark.symbol: (*mark.allowed, mark.in_pairs) for mark in problem.marks.values()}
    return data


def _prose(sentences: Sequence[str]) -> str:
    parts = pieces("\n".join(sentences))
    return "".join(_verbatim(text) if is_code else _tex(text) for text, is_code in parts)


def _verbatim(text: str) -> str:
    """Only `\\verb` keeps quotes and dashes as they are. A bar would end it, so it gets its own."""
    parts = re.findall(r"[^|]+|\|", text)
    return "".join("\\verb!|!" if part == "|" else f"\\verb|{part}|" for part in parts)


def _as_plain_tuples(value: object) -> object:
    return tuple(map(_as_plain_tuples, value)) if isinstance(value, tuple) else value


def _tex(text: str) -> str:
    return text.translate(_IN_TEX)
