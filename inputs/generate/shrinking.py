"""The shrink passes for any layout. Each yields templates, the biggest change first.

A template need not be legal. The Builder makes it so, for example by putting back a letter that must occur.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from mazefuzz.inputs.constraints import UPPER
from mazefuzz.inputs.expressions import Name, Record, flatten, sizes_of
from mazefuzz.inputs.generate.builder import shaped, take
from mazefuzz.inputs.layout import Block, Field, Line, Repeat, single_names
from mazefuzz.inputs.spec import InputSpec

Pass = Callable[[InputSpec, Record], Iterator[Record]]
_InBlock = Callable[[InputSpec, Block, Record], Iterator[Record]]
_Change = Callable[[Field, Any], Any]
_MOST_BANDS, _MOST_RECORDS, _MOST_VALUES = 24, 40, 30
_SMALL_ARRAY, _SHORT_SIDE, _MOST_OTHER_VALUES = 400, 8, 4


def delete_bands(spec: InputSpec, block: Block, record: Record) -> Iterator[Record]:
    """Lowers a size, and deletes that many rows, columns or records from all that it measures."""
    lengths = {name: record[name] for name in single_names(block) if _is_axis(spec, name)}
    band = max(lengths.values(), default=0)
    while band > 0:
        for name, length in lengths.items():
            spare = length - spec.domains[name].nearest(0)
            width = min(band, spare)
            if width > band // 2:
                for start in _starts(length, width):
                    yield from _without_band(spec, block, record, name, start, width)
        band //= 2


def delete_crosses(spec: InputSpec, record: Record) -> Iterator[Record]:
    """Deletes a row and a column together, for a fault that needs a square or a parity."""
    grid, block = spec.layout.grid, spec.layout.body
    if grid and grid.name in record and all(isinstance(size, Name) for size in grid.sizes[-2:]):
        height, width = map(str, grid.sizes[-2:])
        if height != width and min(record.get(height, 0), record.get(width, 0)) > 1:
            for row in _starts(record[height], 1)[:_SHORT_SIDE]:
                for shorter in _without_band(spec, block, record, height, row, 1):
                    for column in _starts(record[width], 1)[:_SHORT_SIDE]:
                        yield from _without_band(spec, block, shorter, width, column, 1)


def simplify_together(spec: InputSpec, record: Record) -> Iterator[Record]:
    """Replaces values in a whole field, so that equal ones stay equal."""
    for name, field in spec.layout.fields.items():
        if name in spec.layout.size_names or name == spec.layout.count_name:
            continue
        kind, domain, values = spec.kinds[name], spec.domains[name], spec.values_of(name, record)
        tables = list(kind.simpler_together(values, domain)) if values else []
        for value in sorted(set(values), key=lambda value: -kind.weight([value]))[:_MOST_VALUES]:
            tables += [{value: simpler} for simpler in kind.simpler(value, domain)]
        for table in tables:
            yield _mapped(spec.layout.body, record, partial(_replaced, spec, field, table))


def simplify_values(spec: InputSpec, block: Block, record: Record) -> Iterator[Record]:
    """Makes ever shorter runs of cells the simplest value, and then single values a simpler one."""
    for field in (field for node in block if isinstance(node, Line) for field in node.stated):
        if field.is_fixed or field.name in spec.layout.size_names:
            continue
        name, kind, domain = field.name, spec.kinds[field.name], spec.domains[field.name]
        if not field.sizes:
            yield from ({**record, name: simpler} for simpler in kind.simpler(record[name], domain))
            continue
        cells = list(flatten(record[name], len(field.sizes)))
        for start, values in _simpler_runs(cells, partial(kind.simpler, domain=domain)):
            changed = [*cells[:start], *values, *cells[start + len(values) :]]
            yield {**record, name: _with_cells(spec, field, record[name], changed)}


def with_one_cell_changed(spec: InputSpec, record: Record) -> Iterator[Record]:
    """It changes the first grid, to values that it has already and to the simplest ones."""
    grid = spec.layout.grid
    if grid is None or grid.name not in record or len(grid.sizes) > 2:
        return
    kind, cells = spec.kinds[grid.name], list(flatten(record[grid.name], 2))
    simplest = (
        kind.whole(spec.domains[grid.name])[:_MOST_OTHER_VALUES]
        if grid.name in spec.letter_fields
        else [cells[0] + 1]
    )
    for value in dict.fromkeys([*sorted(set(cells), key=lambda value: kind.weight([value])), *simplest]):
        for index in (index for index, cell in enumerate(cells) if cell != value):
            changed = [*cells[:index], value, *cells[index + 1 :]]
            yield {**record, grid.name: _with_cells(spec, grid, record[grid.name], changed)}


def _in_every_record(
    shrink: _InBlock, spec: InputSpec, record: Record, block: Block = ()
) -> Iterator[Record]:
    block = block or spec.layout.body
    yield from shrink(spec, block, record)
    for repeat in (node for node in block if isinstance(node, Repeat)):
        records = record[repeat.key]
        for index, inner in enumerate(records[:_MOST_RECORDS]):
            for changed in _in_every_record(shrink, spec, inner, repeat.body):
                yield {**record, repeat.key: (*records[:index], changed, *records[index + 1 :])}


PASSES: tuple[Pass, ...] = (
    partial(_in_every_record, delete_bands),
    delete_crosses,
    simplify_together,
    partial(_in_every_record, simplify_values),
)


def _is_axis(spec: InputSpec, name: str) -> bool:
    """Whether it is a size, or the side of a grid that the input gives only by coordinates."""
    return name in spec.layout.size_names or bool(_coordinates(spec, name))


def _coordinates(spec: InputSpec, axis: str) -> set[str]:
    """The fields that the axis bounds from above."""
    return {
        name
        for name, bounds in spec.bounds.items()
        if name not in spec.layout.size_names
        and any(bound.is_whole and bound.symbol in UPPER and bound.other.names == {axis} for bound in bounds)
    }


def _starts(length: int, band: int) -> list[int]:
    """Where a band may begin: at the end, at the start, and evenly in between."""
    last = length - band
    step = max(band, length // _MOST_BANDS)
    return list(dict.fromkeys([last, 0, last // 2, *range(0, last, step)])) if last >= 0 else []


def _without_band(
    spec: InputSpec, block: Block, record: Record, axis: str, start: int, band: int
) -> Iterator[Record]:
    """Yields the record with its coordinates renumbered, and then with them as they are."""
    before, after = {axis: record[axis]}, {axis: record[axis] - band}

    def kept(size: Any, length: int, shift: int = 0) -> Sequence[int]:
        if size.names != {axis}:
            return range(length)
        lost = size.value(before) - size.value(after)
        first = max(0, min(length - lost, start * lost // band + shift))
        return [*range(first), *range(first + max(0, lost), length)]

    def cut(field: Field, array: Any, shift: int = 0) -> Any:
        for dimension, size in enumerate(field.sizes):
            if size.names == {axis}:
                length = sizes_of(array, dimension + 1)[-1]
                array = take(array, dimension, kept(size, length, shift if dimension else 0))
        return array

    def renumbered(field: Field, value: Any) -> Any:
        if field.name not in coordinates or field.sizes:
            return value
        first = start + min(1, spec.domains[field.name].nearest(0))
        return value if value < first else max(first, value - band)

    def cut_repeat(repeat: Repeat, records: Sequence[Record]) -> Sequence[Record]:
        return take(records, 0, kept(repeat.count, len(records)))

    coordinates, grid = _coordinates(spec, axis), spec.layout.grid
    is_small_square = grid and grid.sizes.count(Name(axis)) > 1 and record[axis] <= _SHORT_SIDE and band == 1
    # In a square, the column that is deleted need not have the number of the row.
    for shift in sorted(range(-start, record[axis] - start), key=abs) if is_small_square else [0]:
        shorter = _mapped(block, record, partial(cut, shift=shift), cut_repeat) | after
        if coordinates:
            yield _mapped(block, shorter, renumbered)
        yield shorter


def _mapped(
    block: Block,
    record: Record,
    change: _Change,
    select: Callable[[Repeat, Sequence[Record]], Sequence[Record]] = lambda _, records: records,
) -> Record:
    """Applies `change` to every field, also inside the records that `select` keeps."""
    changed: Record = {}
    for node in block:
        if isinstance(node, Repeat):
            changed[node.key] = tuple(
                _mapped(node.body, each, change, select) for each in select(node, record[node.key])
            )
        else:
            changed |= {
                field.name: change(field, record[field.name]) for field in node.fields if not field.is_fixed
            }
    return changed


def _replaced(spec: InputSpec, wanted: Field, table: Mapping[Any, Any], field: Field, value: Any) -> Any:
    if field != wanted:
        return value
    if not field.sizes:
        return table.get(value, value)
    cells = [table.get(cell, cell) for cell in flatten(value, len(field.sizes))]
    return _with_cells(spec, field, value, cells)


def _with_cells(spec: InputSpec, field: Field, array: Any, cells: Sequence[Any]) -> Any:
    """Returns other cells in the shape of the array."""
    return shaped(cells, sizes_of(array, len(field.sizes)), spec, field)


def _simpler_runs(
    cells: list[Any], simpler: Callable[[Any], Iterator[Any]]
) -> Iterator[tuple[int, list[Any]]]:
    """Yields where a run starts, and its new values."""
    simplest = {value: next(simpler(value), value) for value in set(cells)}
    length = len(cells)
    while length > 1 and len(cells) // length <= _SMALL_ARRAY:
        for start in range(0, len(cells), length):
            run = cells[start : start + length]
            if (values := [simplest[value] for value in run]) != run:
                yield start, values
        length //= 2
    if len(cells) <= _SMALL_ARRAY:
        for index, value in enumerate(cells):
            yield from ((index, [each]) for each in simpler(value))
