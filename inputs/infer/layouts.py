"""Chooses the layout of some samples. It must read them, and write them back the same."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, islice
from typing import NamedTuple

from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.expressions import Record
from mazefuzz.inputs.fields.letters import PRINTABLE, Letters
from mazefuzz.inputs.infer.candidates import MOST_COST, Candidate, CandidateSearch
from mazefuzz.inputs.infer.coordinates import find_axes, find_points
from mazefuzz.inputs.infer.json_layout import json_candidate, looks_like_json
from mazefuzz.inputs.infer.names import renamed, usual_names
from mazefuzz.inputs.infer.sample_lines import SampleLines
from mazefuzz.inputs.infer.unsupported import refuse_unsupported
from mazefuzz.inputs.layout import Layout, Line
from mazefuzz.inputs.spec import InputSpec
from mazefuzz.inputs.syntax.constraint_parser import fields_with_alphabet
from mazefuzz.inputs.syntax.layout_parser import parse_layout
from mazefuzz.inputs.text.parse import parse
from mazefuzz.inputs.text.write import Writer

_MOST_TRIED, _MOST_RIVALS, _MOST_GUESSES_OF_KINDS = 100, 4, 500
_CLOSE_COST = 0.35
_UNEXPLAINED_NUMBER, _UNEXPLAINED_COLUMN = 1.0, 0.3


class Fit(NamedTuple):
    """A layout, and the samples as it reads them."""

    spec: InputSpec
    samples: list[tuple[Record, ...]]
    ties: tuple[str, ...] = ()
    """Constraints under which it means the same as the other layouts that fit about as well."""

    @property
    def cases(self) -> list[Record]:
        return [case for sample in self.samples for case in sample]


def find_layouts(samples: Mapping[str, str]) -> list[Fit]:
    """Returns the likeliest layout, and then any that fit about as well. `samples` maps names to texts."""
    for name, text in samples.items():
        if not text.strip("\ufeff \t\r\n"):
            raise InputError(f"{name}:1:1: empty: there is no input in it")
    refuse_unsupported(samples)
    if all(map(looks_like_json, samples.values())):
        candidate = json_candidate(samples)
        return [_named(candidate, _read(parse_layout(candidate.text), candidate.letter_fields, samples), [])]
    lines = [SampleLines(name, text) for name, text in samples.items()]
    scored: list[tuple[float, Candidate, Fit]] = []
    for candidate in islice(CandidateSearch(lines).candidates(), _MOST_TRIED):
        if any(candidate.cost > cost + _CLOSE_COST for cost, _, _ in scored):
            break
        with suppress(InputError):
            fit = _read(parse_layout(candidate.text), candidate.letter_fields, samples)
            scored.append((candidate.cost + _unexplained(fit), candidate, fit))
    scored.sort(key=lambda each: each[0])
    if not scored or scored[0][0] - _on_the_first_line(scored[0][2]) > MOST_COST:
        raise _refusal(samples, lines)
    close = [
        (candidate, fit)
        for cost, candidate, fit in scored[:_MOST_RIVALS]
        if cost <= scored[0][0] + _CLOSE_COST
    ]
    return [_named(candidate, fit, [other for _, other in close]) for candidate, fit in close]


def fit_layout(layout: Layout, where: Sequence[str], samples: Mapping[str, str]) -> Fit:
    """For a layout that the user gave. As few fields as possible are taken to hold letters."""
    refuse_unsupported(samples)
    known = set[str]().union(*(fields_with_alphabet(line, layout) for line in where))
    others = [name for name in layout.fields if name not in {*known, *layout.size_names, layout.count_name}]
    guesses = (chosen for count in range(len(others) + 1) for chosen in combinations(others, count))
    errors = []
    for chosen in islice(guesses, _MOST_GUESSES_OF_KINDS):
        try:
            return _read(layout, {*known, *chosen}, samples)
        except InputError as error:
            errors.append(error)
    raise max(errors, key=_how_far)


def _how_far(error: InputError) -> tuple[int, bool]:
    """The line that a reading got to before it failed."""
    places = [part for part in str(error).split(": ")[0].split(":") if part.isdigit()]
    return int(places[-2]) if len(places) > 1 else 0, "whole number" not in str(error)


def _read(layout: Layout, letter_fields: Collection[str], samples: Mapping[str, str]) -> Fit:
    letters = {name: Letters(PRINTABLE, layout.fields[name].is_spaced) for name in letter_fields}
    spec = InputSpec(layout, letters=letters)
    read = [parse(spec, text, name, allows_several=layout.is_json) for name, text in samples.items()]
    if layout.cases != "one":
        gaps = [SampleLines(name, text).blank_lines for name, text in samples.items()]
        spec = replace(spec, layout=replace(layout, blank_lines=any(gaps)))
    writer = Writer(spec)
    for (name, text), cases in zip(samples.items(), read, strict=True):
        written = writer.text([writer.case(case) for case in cases])
        if not layout.is_json and written != text and _words(name, written) != _words(name, text):
            raise InputError(f"{name}: the layout `{layout}` would write it with other spaces or line breaks")
    return Fit(spec, read)


def _words(name: str, text: str) -> list[list[str]]:
    return SampleLines(name, text).words


def _unexplained(fit: Fit) -> float:
    """The cost of the numbers that are neither a size nor part of a cell."""
    layout, points = fit.spec.layout, find_points(fit.spec, fit.cases)
    explained = {layout.count_name, *layout.size_names, *(name for point in points for name in point.fields)}
    explained.update((find_axes(fit.spec) or ()) if points else ())
    loose = [name for name, field in layout.fields.items() if not field.sizes and name not in explained]
    return sum(
        _UNEXPLAINED_NUMBER if len(layout.places[name].path) == 1 else _UNEXPLAINED_COLUMN for name in loose
    )


def _on_the_first_line(fit: Fit) -> float:
    """A first line may have any number of parameters. They do not make a layout doubtful."""
    first = fit.spec.layout.body[0]
    fields = first.stated if isinstance(first, Line) else ()
    return _UNEXPLAINED_NUMBER * sum(field.name not in fit.spec.layout.size_names for field in fields[2:])


def _named(candidate: Candidate, fit: Fit, rivals: Sequence[Fit]) -> Fit:
    """Replaces the provisional names by those that a statement would use."""
    names = usual_names(fit.spec, fit.cases)
    layout = replace(parse_layout(renamed(candidate.text, names)), blank_lines=fit.spec.layout.blank_lines)
    spec = InputSpec(layout, letters={names[name]: kind for name, kind in fit.spec.letters.items()})
    ties = dict.fromkeys(
        renamed(tie, names) for rival in rivals for tie in _ties(fit.spec.layout, rival.spec.layout)
    )
    named = Fit(spec, [tuple(_with_names(case, names) for case in sample) for sample in fit.samples])
    return named._replace(ties=tuple(tie for tie in ties if spec.holds_in_all(tie, named.cases)))


def _with_names(record: Record, names: Mapping[str, str]) -> Record:
    return {
        renamed(key, names): tuple(_with_names(each, names) for each in value)
        if key.startswith("list ")
        else value
        for key, value in record.items()
    }


def _ties(layout: Layout, rival: Layout) -> Iterator[str]:
    """The sizes that the two layouts take from different numbers are equal in every sample."""
    if rival.cases == "counted" and layout.cases == "one":
        yield f"{next(iter(layout.fields))} == 1"
    elif layout.fields.keys() == rival.fields.keys():
        for name in layout.fields:
            for ours, theirs in zip(layout.dimensions(name), rival.dimensions(name), strict=False):
                if ours != theirs and theirs.names <= rival.size_names - {rival.count_name}:
                    yield " == ".join(sorted(map(str, (ours, theirs))))


def _refusal(samples: Mapping[str, str], lines: Sequence[SampleLines]) -> InputError:
    """Most inputs are a line of numbers and then a grid, so that is the layout to start from."""
    header, *rest = lines[0].words
    sizes = {1: ["N"], 2: ["H", "W"]}.get(
        len(header), ["H", "W", *(f"K{index}" for index in range(1, len(header) - 1))][:12]
    )
    has_numbers = bool(rest) and len(rest[-1]) > 1 and all(word.lstrip("-").isdigit() for word in rest[-1])
    grid = "A" if has_numbers else "G"
    nearest = f"{' '.join(sizes)}; {grid}[{sizes[0]}][{sizes[:2][-1]}]"
    if not all(word.isdigit() for word in header):
        nearest = f"{grid}[H][W]"
    reason = ""
    try:
        _read(parse_layout(nearest), [] if has_numbers else [grid], samples)
    except InputError as error:
        reason = f", which does not fit: {error}"
    return InputError(
        f'{", ".join(samples)}: cannot tell the format. The nearest is --layout "{nearest}"{reason}.'
        " Correct the sample, give the statement's own --layout, or make the inputs with --generator"
    )
