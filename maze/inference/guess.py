"""Infers a problem file from samples, and describes the assumptions that it made."""

import hashlib
import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import tomli_w

from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.inference.cells import guess_cells
from mazefuzz.maze.inference.layouts import Layout, find_layout
from mazefuzz.maze.inference.numbers import Places, find_places, guess_numbers
from mazefuzz.maze.problem import MAX_SIDE, UNLIMITED, Problem, Size
from mazefuzz.maze.problem_file.loader import FORMAT, problem_from

_SAFE_SIDE = 10
"""Few statements have a smaller size limit, so a solver's fixed-size arrays will hold this."""
_ORDER_QUESTION = "the samples are square, so they do not tell whether the height or the width comes first"
_NEEDS_NO_ESCAPE = re.compile(r"[\n !#-\[\]-~]*")
_METHOD_QUESTION = "the samples do not tell the name of the method"
_CASES = {
    "counted": "a count of cases",
    "until-eof": "cases until the end",
    "until-zeros": "cases until zeros",
}


@dataclass(frozen=True)
class Guess:
    keys: Mapping[str, Any]
    bound: Size
    is_order_open: bool
    """Whether it is still unknown if the height or the width comes first."""

    @cached_property
    def problem(self) -> Problem:
        """The name is a hash of the format, so that saved inputs of different formats stay apart."""
        form = repr(sorted((key, value) for key, value in self.keys.items() if key != "samples"))
        name = "sample-" + hashlib.sha256(form.encode()).hexdigest()[:6]
        return problem_from({"name": name, "height": [1, MAX_SIDE], "width": [1, MAX_SIDE], **self.keys})

    def changed(self, **keys: Any) -> "Guess":
        return replace(self, keys={**self.keys, **keys})

    def swapped(self) -> "Guess":
        return self.changed(header=_exchange(self.keys["header"], "{height}", "{width}"))

    def with_columns_first(self) -> "Guess":
        parts = self.keys.keys() & {"header", "footer"}
        return self.changed(**{part: _exchange(self.keys[part], "_row}", "_column}") for part in parts})

    @property
    def questions(self) -> list[str]:
        """What the samples leave open, for the user to check."""
        questions = []
        if self.is_order_open:
            questions.append(_ORDER_QUESTION)
        if self.problem.format.is_json and not self.problem.method:
            questions.append(_METHOD_QUESTION)
        return questions

    def require_certainty(self) -> None:
        if self.is_order_open:
            raise InputError(
                f"{_ORDER_QUESTION}. Add a --sample that is not square, or state it in the file that"
                " `mazefuzz init` prints"
            )

    def sentences(self, bound: Size) -> list[str]:
        return [
            f"Assumed from the sample: {'; '.join(_assumptions(self.problem))}.",
            f"Any such input up to {bound} counts as legal. To change that, give --max-size or"
            " --validator, or edit the file that `mazefuzz init` prints.",
        ]

    def as_file(self) -> str:
        comments = [
            f"Assumed from the samples: {'; '.join(_assumptions(self.problem))}.",
            "Put in the statement's limits.",
            *(f"Check this: {question}." for question in self.questions),
        ]
        lines = [f"# {line}" for comment in comments for line in textwrap.wrap(comment, 100)]
        sides = {"height": [1, self.bound.height], "width": [1, self.bound.width]}
        keys = {"format": FORMAT, **sides, **self.keys}
        lines += [_toml_line(key, value) for key, value in keys.items() if key != "samples"]
        for sample in self.keys["samples"]:
            lines += ["", "[[samples]]", *(_toml_text(key, text) for key, text in sample.items())]
        return "\n".join(lines) + "\n"


def _exchange(text: str, one: str, other: str) -> str:
    return other.join(part.replace(other, one) for part in text.split(one))


def _toml_line(key: str, value: Any) -> str:
    """tomli-w would give each number of a range a line, and each table a section."""
    if isinstance(value, dict):
        entries = ", ".join(_toml_line(name, item) for name, item in value.items())
        return f"{key} = {{ {entries} }}"
    if isinstance(value, list):
        quoted_key = tomli_w.dumps({key: 0}).removesuffix(" = 0\n")
        return f"{quoted_key} = {value}"
    return tomli_w.dumps({key: value}).strip()


def _toml_text(key: str, text: str) -> str:
    """tomli-w goes character by character, which takes seconds on a large sample."""
    if "\n" in text and _NEEDS_NO_ESCAPE.fullmatch(text):
        return f'{key} = """\n{text}"""'
    return tomli_w.dumps({key: text}, multiline_strings=True).strip()


def guess_from(inputs: Mapping[str, str], outputs: Mapping[str, str]) -> Guess:
    """Both mappings go from the name of a sample to its text. A sample need not have an output."""
    layout = find_layout(inputs)
    places = find_places(layout)
    if places.positions:
        return _guess(layout, places, inputs, outputs)
    # Coordinates that make no sense row first may be column first.
    places = find_places(_transposed(layout))
    guess = _guess(layout, places, inputs, outputs)
    return guess.with_columns_first() if places.positions else guess


def _transposed(layout: Layout) -> Layout:
    blocks = [block._replace(rows=list(zip(*block.rows, strict=True))) for block in layout.blocks]
    return layout._replace(blocks=blocks)


def _guess(layout: Layout, places: Places, inputs: Mapping[str, str], outputs: Mapping[str, str]) -> Guess:
    keys: dict[str, Any] = {"goal": "none"} | guess_numbers(layout, places.positions)
    cells = guess_cells(layout.blocks, has_places=bool(places.positions))
    if places.positions:
        keys["first_index"] = places.first_index
        if places.symbol == cells["wall"]:  # Coordinates always point at floor.
            cells["wall"], cells["floor"] = cells["floor"], cells["wall"]
    if layout.cells != "joined":
        keys["cells"] = layout.cells
    if layout.cases != "one":
        keys |= {"cases": layout.cases, "blank_lines": layout.blank_lines}
    are_square = all(block.size.height == block.size.width for block in layout.blocks)
    if are_square and not layout.size_at:
        keys["square"] = True
    samples = []
    for name, text in inputs.items():
        sample = {"input": text}
        if name in outputs:
            sample["output"] = outputs[name]
        samples.append(sample)
    return Guess(
        keys=keys | cells | {"samples": samples},
        bound=_bound(layout),
        is_order_open=are_square and len(layout.size_at) == 2,
    )


def _bound(layout: Layout) -> Size:
    height = max(block.size.height for block in layout.blocks)
    width = max(block.size.width for block in layout.blocks)
    return Size(max(_SAFE_SIDE, height), max(_SAFE_SIDE, width))


def _assumptions(problem: Problem) -> list[str]:
    form = problem.format
    phrases = [_describe_layout(problem)]
    for label, span in (("once", (1, 1)), ("at least once", (1, UNLIMITED))):
        marks = [problem.symbols[tile] for tile, count in problem.mark_counts.items() if count == span]
        written = [mark for mark in marks if mark in problem.written_symbols]
        if written:
            phrases.append(f"{' and '.join(written)} {label}")
    phrases += [f"{number.name} from {number.low} to {number.high}" for number in problem.numbers]
    if form.has_places:
        templates = (form.header + form.footer).replace(",", " ")
        first = "column" if "_column} {start_row" in templates else "row"
        phrases.append(f"coordinates {first} first, from {problem.first_index}, on {problem.floor}")
    if problem.square:
        phrases.append("a square grid")
    if problem.walled:
        phrases.append(f"a border of {problem.wall}")
    if problem.corners:
        phrases.append(f"{problem.floor} in the first and last corner")
    if problem.method:
        phrases.append(f"the method {problem.method}")
    if form.has_route:
        phrases.append(f"any shortest path from {problem.start} to {problem.exit} as the answer")
    return phrases


def _describe_layout(problem: Problem) -> str:
    """For example "`height width`, then rows of # ."."""
    form = problem.format
    if form.is_json:
        rows = "JSON rows"
    elif form.cells == "spaced":
        rows = "spaced rows"
    else:
        rows = "rows"
    parts = []
    if form.cases in _CASES:
        parts.append(_CASES[form.cases])
    if form.header:
        parts.append(_describe_template(form.header))
    parts.append(f"{rows} of {' '.join(sorted(problem.written_symbols))}")
    if form.footer:
        parts.append(_describe_template(form.footer))
    return ", then ".join(parts)


def _describe_template(template: str) -> str:
    lines = template.replace("{", "").replace("}", "").splitlines()
    return f"`{' / '.join(lines)}`"
