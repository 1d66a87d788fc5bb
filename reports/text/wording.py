"""The text that describes one finding. All reports share it."""

import re
import shlex
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from mazefuzz.fuzz.result import Finding, Run
from mazefuzz.fuzz.trial import is_tiny
from mazefuzz.inputs.plurals import counted
from mazefuzz.maze.grid import Maze, mazes_of
from mazefuzz.maze.input import Case, VerbatimInput, case_area, input_text
from mazefuzz.maze.maze_problem import MazeProblem
from mazefuzz.maze.outcome import Kind
from mazefuzz.maze.problem import Problem
from mazefuzz.reports.escaping import as_line, as_text
from mazefuzz.reports.text.route_words import route_in_words

LABEL_WIDTH = 10
BRIEF_LENGTH = 70
"""A brief report cuts a solver's output to this many characters."""

_MINIMAL = {
    "proven": "proven: every {legal} was run, and none fails this way",
    "local": "shrinking found nothing smaller, but a smaller {noun} may exist",
    "unfinished": "shrinking did not finish, so a smaller {noun} may exist",
}
_STATUS = {
    "expected": "a known fault",
    "newly-broken": "newly broken",
    "still-broken": "still broken",
    "mended": "fixed",
}
_MOST_ROWS, _MOST_COLUMNS = 32, 100
_MOST_ANSWER_LINES, _LINES_OF_A_HEADER = 12, 2
_MOST_SIZES_LISTED = 4
_MOST_MARKS_LISTED = 6
_MOST_MAZES_SUMMARISED = 8


class Fact(NamedTuple):
    """A labelled line under a finding, such as the expected answer."""

    label: str
    value: str


def headline(finding: Finding) -> str:
    status = f", {_STATUS[finding.status]}" if finding.status in _STATUS else ""
    condition = f", only if {as_line(' and '.join(finding.assumes))}" if finding.questions else ""
    return f"{as_line(finding.label)} on {sizes_of(finding.mazes)}{status}{condition}"


def legal_inputs(problem: Problem, size: str = "") -> str:
    """The words after "every". What only the samples suggest is not called legal."""
    inputs = f"{problem.noun}{size}"
    return f"{inputs} that keeps the assumptions" if problem.guesses else f"legal {inputs}"


def _question_sentence(run: Run, finding: Finding) -> str:
    lines = [line for question in finding.questions for line in question.where]
    # Double quotes keep the single ones of a constraint readable, unless a shell would expand something.
    quoted = (
        shlex.quote(line) if set(line) & set('"$`\\') or re.search(r"!(?!=)", line) else f'"{line}"'
        for line in lines
    )
    options = " ".join(f"--where {line}" for line in quoted)
    # The statement's limit may lie anywhere between the samples and this input.
    has_room = any(re.search(r"<= -?[0-9^]+$|>= ([3-9]|[0-9^]{2,})$", line) for line in lines)
    own_limit = ", or its own limit" if has_room else ""
    condition = " and ".join(finding.assumes)
    claim = "This input counts" if run.fails else "It fails"
    return f"{claim} only if {condition}. If the statement forbids that, add {options}{own_limit}"


def sizes_of(case: Case) -> str:
    sizes = [str(maze.size) for maze in case[:_MOST_SIZES_LISTED]]
    if len(case) > len(sizes):
        sizes.append(f"{len(case) - len(sizes)} more")
    return " + ".join(sizes)


def explanation(run: Run, finding: Finding) -> list[str]:
    """Returns escaped sentences: what happened, and then the cause and advice if the cause is known."""
    sentences = [finding.summary]
    if finding.questions:
        sentences.append(_question_sentence(run, finding))
    if finding.cause:
        sentences += [finding.cause.sentence, finding.cause.advice]
    return [as_line(sentence) for sentence in sentences]


def fix_lines(finding: Finding) -> list[str]:
    """A sentence, and then the lines of a diff. It is empty if there is no fix."""
    fix = finding.fix
    if fix is None:
        return []
    before, after = (text.split("\n") if text else [] for text in (fix.before, fix.after))
    lines = f"line {fix.line}" if len(before) == 1 else f"lines {fix.line} to {fix.line + len(before) - 1}"
    action = "Changing" if after else "Deleting"
    sentence = f"{action} {lines} makes it pass all {fix.passed:,} inputs, this one included:"
    shown = textwrap.dedent("\n".join(line.expandtabs(4) for line in (*before, *after))).split("\n")
    signs = "-" * len(before) + "+" * len(after)
    return [sentence, *(f"{sign}   {as_line(line)}" for sign, line in zip(signs, shown, strict=True))]


def is_drawn(case: Case, most_rows: int = _MOST_ROWS) -> bool:
    """Whether the case is small enough to be shown in full."""
    if isinstance(case[0], Maze):
        rows, columns = sum(maze.height for maze in case), max(maze.width for maze in case)
    else:
        lines = input_text(case).splitlines()
        rows, columns = len(lines) - _LINES_OF_A_HEADER, max(map(len, lines), default=0)
    return rows <= most_rows and columns <= _MOST_COLUMNS


def shown_input(finding: Finding, most_rows: int = _MOST_ROWS) -> str:
    """Returns the escaped input, or a line about each maze if the input is too big to show."""
    if not is_drawn(finding.mazes, most_rows):
        if not isinstance(finding.maze, Maze):
            return as_text(_beginning(finding.input, min(most_rows, _MOST_MAZES_SUMMARISED)))
        return "\n".join(map(_maze_summary, mazes_of(finding.mazes[:_MOST_MAZES_SUMMARISED])))
    text = as_text(finding.input.rstrip("\n"))
    if finding.maze.problem.is_json:
        # Line breaks do not change the meaning of JSON, and make it readable as a grid.
        return text.replace("],[", "],\n [")
    return text


def facts(finding: Finding, others: Sequence[Finding] = (), verbose: bool = True) -> list[Fact]:
    """Returns the escaped facts that have a value, in the order in which they are shown."""
    shorten = _first_lines if verbose else _on_one_line
    expected = shorten(finding.expected) or _missing_answer(finding)
    shows_files = verbose or not finding.command
    values = {
        "line": _source_line(finding),
        "sanitizer": finding.sanitizer,
        "compiler": finding.warnings if verbose else finding.warnings.partition("\n")[0],
        "route": _route(finding),
        "expected": f"{expected}  ({_source_of_answer(finding)})" if finding.judges else "",
        "actual": shorten(finding.actual or "no answer"),
        "stdout": finding.stdout.rstrip() if verbose else _on_one_line(finding.stdout),
        "stderr": finding.stderr.rstrip() if verbose else _brief_stderr(finding),
        "growth": finding.growth,
        "minimal": _minimality(finding, verbose),
        "no proof": _why_not_proven(finding) if verbose else "",
        "also": "; ".join(map(headline, others)),
        "saved": "\n".join(map(as_line, finding.files)) if shows_files else "",
        "repeat": finding.command,
    }
    return [Fact(label, as_text(value)) for label, value in values.items() if value]


def plain_details(run: Run, finding: Finding) -> str:
    """Returns everything but the headline and the summary, as plain text."""
    _summary, *cause = explanation(run, finding)
    lines = [*cause, *fix_lines(finding), shown_input(finding), ""]
    for label, value in facts(finding):
        lines.append(label.ljust(LABEL_WIDTH) + value.replace("\n", "\n" + " " * LABEL_WIDTH))
    return "\n".join(lines)


def _beginning(text: str, most_lines: int) -> str:
    lines = text.splitlines()
    shown = [line if len(line) <= BRIEF_LENGTH else f"{line[:BRIEF_LENGTH]} …" for line in lines[:most_lines]]
    rest = [f"… and {counted(len(lines) - most_lines, 'more line')}"] if len(lines) > most_lines else []
    return "\n".join(shown + rest)


def _maze_summary(maze: Maze) -> str:
    problem = maze.problem
    places = []
    for tile in problem.marks:
        if tile not in problem.terrain and tile in maze.tiles:
            row, column = divmod(maze.tiles.find(tile), maze.width)
            places.append(f"{problem.symbols[tile]} at {row + 1},{column + 1}")
    if len(places) > _MOST_MARKS_LISTED:
        places = [*places[:_MOST_MARKS_LISTED], "…"]
    marks = f"; {', '.join(places)} (row,column)" if places else ""
    return f"{maze.size} maze with {counted(maze.open_cells, 'open cell')}{marks}"


def _source_line(finding: Finding) -> str:
    line = finding.line
    return f"{line.file}:{line.number}: {line.text.strip()[:_MOST_COLUMNS]}" if line else ""


def _route(finding: Finding) -> str:
    if not (finding.paths and isinstance(finding.maze, Maze)):
        return ""
    return route_in_words(finding.maze, finding.paths[-1], finding.true_answers[-1])


def _missing_answer(finding: Finding) -> str:
    """A reference may print nothing, and a checker without a reference has no answer to show."""
    has_reference = any(judge.startswith("the reference") for judge in finding.judges)
    return "no output" if has_reference else "any"


def _source_of_answer(finding: Finding) -> str:
    judges = " and ".join(finding.judges)
    problem = finding.maze.problem
    has_builtin_rules = isinstance(problem, MazeProblem) and problem.has_rules and not problem.own_rules
    return f"confirmed by {judges}" if has_builtin_rules else f"according to {judges}"


def _brief_stderr(finding: Finding) -> str:
    if finding.line or finding.sanitizer:
        return ""  # Those facts already show the useful part of stderr.
    last_line = finding.stderr.strip().rpartition("\n")[2]
    return _on_one_line(last_line)


def _minimality(finding: Finding, verbose: bool) -> str:
    if finding.kind == Kind.FLAKY:
        return ""
    problem = finding.maze.problem
    if isinstance(finding.maze, VerbatimInput):
        text = "not shrunk: no layout fits the input"
    elif finding.phase == "replay" and finding.minimal == "unfinished":
        text = "not shrunk: the input was replayed as saved"
    else:
        legal = legal_inputs(problem, " of smaller area")
        text = _MINIMAL[finding.minimal].format(legal=legal, noun=problem.noun)
    was_shrunk = finding.original and case_area(finding.original) > case_area(finding.mazes)
    return f"{text} (found at {sizes_of(finding.original)})" if verbose and was_shrunk else text


def _why_not_proven(finding: Finding) -> str:
    """Nobody expects a proof for a big maze, so the reason is shown only for a tiny one."""
    return finding.why_not_proven if finding.minimal == "local" and is_tiny(finding.mazes) else ""


def _first_lines(answer: str) -> str:
    """An answer can be a long path or a whole grid. The saved files have all of it."""
    shown = "\n".join(line[:_MOST_COLUMNS] for line in answer.splitlines()[:_MOST_ANSWER_LINES])
    return shown if shown == answer else f"{shown} …"


def _on_one_line(text: str) -> str:
    joined = " / ".join(text.strip().splitlines())
    return joined if len(joined) <= BRIEF_LENGTH else f"{joined[:BRIEF_LENGTH]} …"
