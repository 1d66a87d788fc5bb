"""Collects the properties that all the samples share, and that the user has not stated."""

from collections.abc import Sequence

from mazefuzz.inputs.assumptions import Assumption, Assumptions
from mazefuzz.inputs.infer.cell_assumptions import CellAssumptions, alphabet_assumptions
from mazefuzz.inputs.infer.coordinates import find_points
from mazefuzz.inputs.infer.layouts import Fit
from mazefuzz.inputs.infer.number_assumptions import NumberAssumptions, holds_symbols
from mazefuzz.inputs.infer.settled import Settled
from mazefuzz.inputs.layout import ANSWER
from mazefuzz.inputs.size import Size
from mazefuzz.inputs.spec import InputSpec


def assume(fit: Fit, facts: InputSpec, answers: Sequence[str] = (), bound: Size | None = None) -> Assumptions:
    """`facts` is the layout with the user's constraints. `answers` are the right outputs of the samples."""
    spec, cases, settled = fit.spec, fit.cases, Settled(facts)
    fields, points = spec.layout.fields, find_points(spec, cases)
    symbols = [name for name in fields if name in spec.letter_fields or holds_symbols(spec, cases, name)]
    listed = [name for name in symbols if name not in settled.low | settled.high]
    numbers = NumberAssumptions(spec, cases, points, settled, bound)
    found = list(numbers.all({*listed, *spec.letter_fields}, most_cases=max(map(len, fit.samples))))
    found += [Assumption((tie,), f"`{tie}` need not hold", tie, is_final=True) for tie in fit.ties]
    for name, field in fields.items():
        if name in listed:
            found += alphabet_assumptions(spec, cases, name)
        if field.sizes:
            found += CellAssumptions(spec, cases, name, settled).all(points, has_symbols=name in symbols)
    words = [word for answer in answers for word in answer.split()]
    if words and all(word.replace(".", "", 1).isdigit() for word in words) and ANSWER not in settled.terms:
        narrow = Assumptions(facts, tuple(found)).narrow
        has_negatives = any(
            interval.low < 0 for name, interval in narrow.intervals.items() if name not in listed
        )
        line = f"{ANSWER} != -1" if has_negatives else f"{ANSWER} >= 0"
        found.append(Assumption((line,), "the answer may be {}", ANSWER))
    return Assumptions(facts, tuple(found))
