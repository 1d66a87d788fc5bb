"""Tells whether a grid was typed with its header or without it. People often leave the header out."""

from collections.abc import Sequence

from mazefuzz.inputs.fields.letters import Letters
from mazefuzz.inputs.layout import Field
from mazefuzz.inputs.text.lines import TextLine


def is_numbers_only(line: TextLine, kind: Letters) -> bool:
    """Whether the line is numbers that cannot be a row. Digits may be cells, and then a row wins."""
    return line.numbers is not None and not set(line.cells(kind.is_joined)) <= set(kind.alphabet)


def has_header(lines: Sequence[TextLine], header: Sequence[Field], grid: Field, kind: Letters) -> bool:
    """`lines` begin where the header would."""
    first, second = lines[0], lines[min(1, len(lines) - 1)]
    values: list[int] = []
    rows = list(lines[: len(header) + 1])
    while rows and len(values) < len(header) and (numbers := rows[0].numbers):
        values += numbers
        del rows[0]
    named = {field.name: value for field, value in zip(header, values, strict=False)}
    is_complete = len(values) == len(header)

    # A line that could be a row of digits is still a header if it describes what follows it.
    if is_complete and rows and named.get(str(grid.sizes[-1])) == len(rows[0].cells(kind.is_joined)):
        return True
    if not kind.looks_numeric:
        return is_numbers_only(first, kind)
    if not {field.name for field in header if not field.is_fixed} <= set(map(str, grid.sizes)):
        return True
    words = len(first.text.split())
    has_same_cells = len(first.cells(kind.is_joined)) == len(second.cells(kind.is_joined))
    is_like_next = words == len(second.text.split()) and has_same_cells
    return not is_like_next or (words > 1 and is_complete)
