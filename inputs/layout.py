"""A layout says which fields an input has, and in what order."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Literal, NamedTuple

from mazefuzz.inputs.expressions import Expression, Name, Record, Scope, sizes_of

Cases = Literal["one", "counted", "until-eof", "until-zeros"]
CASES = "the cases"
"""The key of the repeat that holds the cases of an input."""
ANSWER = "answer"
"""The name by which a constraint means the right output."""


@dataclass(frozen=True)
class Field:
    """One value, or an array of values. A name that is a number stands for that fixed number."""

    name: str
    sizes: tuple[Expression, ...] = ()
    is_spaced: bool = False
    """Its letters have spaces between them. Numbers always do."""
    is_stated: bool = True
    """If not, it is a size that the input does not write, and that follows from the data."""

    @property
    def is_fixed(self) -> bool:
        return self.name.isdigit()

    def __str__(self) -> str:
        sizes = "".join("[]" if size == Name(length_of(self.name)) else f"[{size}]" for size in self.sizes)
        return f"{'spaced ' if self.is_spaced else ''}{self.name}{sizes}"


def length_of(word: str) -> str:
    """The name of the size of `word[]`."""
    return f"len({word})"


@dataclass(frozen=True)
class Line:
    """The fields of one line. An array of two or more dimensions is alone, and takes many lines."""

    fields: tuple[Field, ...]
    template: str | None = None
    """How to write a line of single values, if it is not with one space between them."""

    @cached_property
    def stated(self) -> tuple[Field, ...]:
        return tuple(field for field in self.fields if field.is_stated)

    @cached_property
    def grid(self) -> Field | None:
        return next((field for field in self.fields if len(field.sizes) > 1), None)

    @cached_property
    def has_arrays(self) -> bool:
        return any(field.sizes for field in self.fields)

    def __str__(self) -> str:
        return " ".join(map(str, self.stated))


@dataclass(frozen=True)
class Repeat:
    key: str
    """Where a Record keeps its records. It is no name that a user could write."""
    count: Expression
    body: "Block"

    def __str__(self) -> str:
        count = self.count if isinstance(self.count, Name) or not self.count.parts else f"({self.count})"
        return f"{count} * ({_text(self.body)})"


Block = tuple[Line | Repeat, ...]


class Place(NamedTuple):
    """Where a field or a repeat is in a layout."""

    path: tuple[str, ...]
    """The keys of the repeats around it, the outermost first."""
    order: int
    """A repeat comes after all that is in it."""


@dataclass(frozen=True)
class Layout:
    body: Block
    """One case."""
    cases: Cases = "one"
    count_name: str = ""
    """The name of the number of cases, if the input states it."""
    last_lines: tuple[str, ...] = ()
    """The lines that end the cases, such as "0 0"."""
    blank_lines: bool = False
    """A blank line separates the cases."""
    is_json: bool = False
    """Each line is one argument of a method, in JSON."""

    @cached_property
    def fields(self) -> dict[str, Field]:
        count = [Field(self.count_name)] if self.count_name else []
        lines = (node for node, _ in walk(self.body) if isinstance(node, Line))
        found = [*count, *(field for line in lines for field in line.fields)]
        return {field.name: field for field in found if not field.is_fixed}

    @cached_property
    def repeats(self) -> dict[str, Repeat]:
        return {node.key: node for node, _ in walk(self.body) if isinstance(node, Repeat)}

    @cached_property
    def places(self) -> dict[str, Place]:
        paths: dict[str, tuple[str, ...]] = {self.count_name: ()} if self.count_name else {}
        for node, path in walk(self.body, (CASES,)):
            names = [node.key] if isinstance(node, Repeat) else [field.name for field in node.fields]
            paths |= dict.fromkeys(names, path)
        paths |= {CASES: (), ANSWER: ()}
        return {name: Place(path, order) for order, (name, path) in enumerate(paths.items())}

    @cached_property
    def grid(self) -> Field | None:
        """The first array of two or more dimensions. Its last two are the input's height and width."""
        grids = [field for field in self.fields.values() if len(field.sizes) > 1]
        return min(grids, key=lambda field: len(self.places[field.name].path), default=None)

    def dimensions(self, name: str) -> list[Expression]:
        """The sizes whose product is the number of values that a field has in one case."""
        counts = [self.repeats[key].count for key in self.places[name].path[1:]]
        return [*counts, *self.fields[name].sizes]

    @cached_property
    def size_names(self) -> frozenset[str]:
        sizes = [size for name in self.fields for size in self.dimensions(name)]
        return frozenset().union(*(size.names for size in sizes))

    def rank_of(self, size_name: str) -> int:
        """The most dimensions of any field that it is a size of."""
        all_dimensions = map(self.dimensions, self.fields)
        return max(len(sizes) for sizes in all_dimensions if any(size_name in size.names for size in sizes))

    def nodes_after(self, grid: Field) -> list[Line | Repeat]:
        """What follows a grid in its case. That includes the repeats around it."""
        nodes = [node for node, _ in walk(self.body)]
        own = next(index for index, node in enumerate(nodes) if isinstance(node, Line) and node.grid == grid)
        return nodes[own + 1 :]

    def is_only_count(self, repeat: Repeat) -> bool:
        """Whether its count is a field next to it, which is no size of anything else."""
        name = str(repeat.count)
        sizes = [size for field in self.fields.values() for size in field.sizes]
        sizes += [other.count for other in self.repeats.values() if other is not repeat]
        is_beside = name in self.places and self.places[name].path == self.places[repeat.key].path
        return is_beside and not any(name in size.names for size in sizes)

    def whole(self, cases: tuple[Record, ...]) -> Record:
        """Returns the Record of an input with these cases."""
        return {self.count_name: len(cases), CASES: cases}

    def area(self, case: Record) -> int:
        """The number of values in its arrays and repeats, and at least 1."""
        return max(1, _area(self.body, case, is_repeated=False))

    def __str__(self) -> str:
        body = f"json {_text(self.body)}" if self.is_json else _text(self.body)
        if self.cases == "counted":
            return f"{self.count_name}; {self.count_name} * ({body})"
        if self.cases == "one":
            return body
        return f"({body}) until {' / '.join(self.last_lines) or 'eof'}"


def walk(block: Block, path: tuple[str, ...] = ()) -> Iterator[tuple[Line | Repeat, tuple[str, ...]]]:
    """Yields each node with the keys of the repeats around it. A repeat comes after its body."""
    for node in block:
        if isinstance(node, Repeat):
            yield from walk(node.body, (*path, node.key))
        yield node, path


def single_names(block: Block) -> list[str]:
    """The fields that hold one value, without those inside a repeat."""
    fields = (field for node in block if isinstance(node, Line) for field in node.fields)
    return [field.name for field in fields if not field.sizes and not field.is_fixed]


def is_plain_line(node: Line | Repeat) -> bool:
    return isinstance(node, Line) and not node.has_arrays


def scopes(scope: Scope, repeats: tuple[str, ...]) -> Iterator[Scope]:
    """Yields the scope of each record of the innermost of these nested repeats."""
    if not repeats:
        yield scope
        return
    for record in scope[repeats[0]]:
        yield from scopes({**scope, **record}, repeats[1:])


def _text(block: Block) -> str:
    return "; ".join(filter(None, map(str, block)))


def _area(block: Block, record: Record, is_repeated: bool) -> int:
    total = 0
    for node in block:
        if isinstance(node, Repeat):
            total += sum(_area(node.body, each, is_repeated=True) for each in record[node.key])
            continue
        for field in node.stated:
            if field.sizes:
                total += prod(sizes_of(record[field.name], len(field.sizes)))
            elif is_repeated and not field.is_fixed:
                total += 1
    return total
