"""A test set as files: plain pairs, or a Kattis problem package in the legacy format."""

import json
import pprint
import re
import uuid
from collections.abc import Sequence
from typing import NamedTuple

from mazefuzz.maze.grid import Case
from mazefuzz.maze.outcome import Answers, Kind
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.writing import answer_text, input_text
from mazefuzz.reports.templating import render

_LEAST_MEMORY = 512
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


def pairs(problem: Problem, tests: Sequence[Test], in_groups: bool = False) -> dict[str, str]:
    files = {}
    for number, test in enumerate(tests, 1):
        group = ("data/sample/" if test.is_sample else "data/secret/") if in_groups else ""
        files[f"{group}{number:02}-{test.name}.ans"] = answer_text(problem, test.answers) + "\n"
        files[f"{group}{number:02}-{test.name}.in"] = input_text(test.case)
    return files


def kattis_package(problem: Problem, tests: Sequence[Test], has_checker: bool) -> dict[str, str]:
    rules = {
        name: _plain(value)
        for name, value in vars(problem).items()
        if name in Problem.__dataclass_fields__
        and name not in ("samples", "habits", "title", "method", "labels")
    }
    title = problem.title or problem.name
    jobs = {"input_validators/validate.py": "validates"}
    if problem.has_rules:
        jobs["submissions/accepted/reference.py"] = "solves"
    if problem.format.has_route and not has_checker:
        jobs["output_validators/paths.py"] = "judges"
    programs = {
        path: render(
            "judge_program.py.jinja", rules=pprint.pformat(rules, sort_dicts=False), job=job, problem=problem
        )
        for path, job in jobs.items()
    }
    return {
        **pairs(problem, tests, in_groups=True),
        **programs,
        "problem_statement/problem.en.tex": render(
            "statement.tex.jinja", problem=problem, title=title, tex=_tex
        ),
        "problem.yaml": render(
            "problem.yaml.jinja",
            problem=problem,
            title=json.dumps(title),
            uuid=uuid.uuid4(),
            is_custom=has_checker or problem.format.has_route,
            memory=max(problem.memory_limit, _LEAST_MEMORY),
        ),
    }


def _plain(value: object) -> object:
    return tuple(map(_plain, value)) if isinstance(value, tuple) else value


def _tex(text: object) -> str:
    return re.sub(r"[\\{}$&#^_%~]", lambda special: f"\\symbol{{{ord(special[0])}}}", str(text))
