"""Proposes layouts for plain samples. It explains each block of lines by the counts declared before it.

Fields get provisional names here. Each layout has a cost, which is higher the less usual it is.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import count, permutations, product
from typing import NamedTuple

from mazefuzz.inputs.infer.sample_lines import Block, SampleLines

MOST_COST = 5.0
_MOST_VALUES_ON_A_LINE, _MOST_NUMBERS, _MOST_STEPS = 10, 14, 2500
_LIST, _FIELD_OF_A_LIST, _ROW, _WORD, _THIRD_DIMENSION = 0.6, 0.05, 0.7, 1.5, 0.4
_WIDTH_FIRST, _SIDES_APART, _SQUARE, _FORMULA, _CONSTANT, _LATE_NUMBER = 0.1, 0.8, 0.2, 1.5, 3.0, 0.2
_BARE, _SEVERAL_CASES, _ONE_CASE = 2.5, 0.3, 0.8
_SQUARE_WITH_TWO_SIDES = _GRID_AS_A_LIST = 2.0
_SIDES_ON_TWO_LINES, _ANOTHER_SHAPE, _EARLY_COUNT = 0.8, 0.6, 0.3
_PIECE_AFTER_AN_ARRAY, _LATE_SIDE, _SIDE_AS_A_COUNT = 0.3, 0.15, 0.8


class Candidate(NamedTuple):
    text: str
    letter_fields: frozenset[str]
    cost: float
    """Without the cost of numbers that nothing explains."""


class _Size(NamedTuple):
    text: str
    values: tuple[int, ...]
    """One for each sample."""
    cost: float = 0.0
    number: int = -1
    """Which of the declared numbers it comes from."""
    line: int = -1


class _Partial(NamedTuple):
    at: tuple[int, ...]
    """The next line of each sample."""
    pieces: tuple[str, ...] = ()
    numbers: tuple[_Size, ...] = ()
    letter_fields: frozenset[str] = frozenset()
    cost: float = 0.0
    arrays: int = 0
    is_counted: bool = False
    """The first line is the number of cases, and the pieces are the first case."""

    def then(self, piece: str, lines: Sequence[int], cost: float, letters: Sequence[str] = ()) -> "_Partial":
        return self._replace(
            at=tuple(at + count for at, count in zip(self.at, lines, strict=True)),
            pieces=(*self.pieces, piece),
            letter_fields=self.letter_fields.union(letters),
            cost=self.cost + cost + _PIECE_AFTER_AN_ARRAY * bool(self.arrays),
            arrays=self.arrays + ("[" in piece or "*" in piece),
        )

    def name(self, index: int = 0) -> str:
        return f"v{len(self.pieces)}x{index}"


class CandidateSearch:
    def __init__(self, samples: Sequence[SampleLines]) -> None:
        self._samples = samples
        self._ones = (1,) * len(samples)
        self._has_several = any(sample.words[0] != samples[0].words[0] for sample in samples)
        self._block = cache(lambda at, counts: Block.of(samples, at, counts))

    def candidates(self) -> Iterator[Candidate]:
        """Yields them in order of cost, as Dijkstra's algorithm would."""
        starts = [_Partial(at=(0,) * len(self._samples))]
        if all(len(sample.words[0]) == 1 and sample.words[0][0].isdigit() for sample in self._samples):
            is_always_one = all(sample.words[0] == ["1"] for sample in self._samples)
            starts.append(
                _Partial(at=self._ones, cost=_SEVERAL_CASES + is_always_one * _ONE_CASE, is_counted=True)
            )
        order = count()
        queue: list[tuple[float, int, _Partial | Candidate]] = [
            (each.cost, next(order), each) for each in starts
        ]
        for _ in range(_MOST_STEPS):
            if not queue:
                return
            *_, item = heappop(queue)
            if isinstance(item, Candidate):
                yield item
                continue
            following: list[_Partial | Candidate] = [*self._endings(item), *self._next_pieces(item)]
            for each in following:
                if each.cost <= MOST_COST:
                    heappush(queue, (each.cost, next(order), each))

    def _endings(self, partial: _Partial) -> Iterator[Candidate]:
        if not partial.arrays:
            return
        body = "; ".join(partial.pieces)
        left = [len(sample.words) - at for sample, at in zip(self._samples, partial.at, strict=True)]
        if partial.is_counted:
            if self._may_repeat(partial, first=1):
                yield Candidate(f"T; T * ({body})", partial.letter_fields, partial.cost)
        elif not any(left):
            yield Candidate(body, partial.letter_fields, partial.cost)
        elif partial.numbers:
            last_lines = {" ".join(sample.words[-1]) for sample in self._samples}
            ends_alike = len(last_lines) == 1 and re.fullmatch(
                r"(?:0 ?)+|(?:-1 ?)+", last := last_lines.pop()
            )
            is_like_a_header = len(self._samples[0].words[-1]) <= len(self._samples[0].words[0])
            if ends_alike and is_like_a_header and all(left) and self._may_repeat(partial, first=0, spare=1):
                yield Candidate(
                    f"({body}) until {last}", partial.letter_fields, partial.cost + _SEVERAL_CASES
                )
            if self._may_repeat(partial, first=0):
                yield Candidate(
                    f"({body}) until eof", partial.letter_fields, partial.cost + 2 * _SEVERAL_CASES
                )

    def _may_repeat(self, partial: _Partial, first: int, spare: int = 0) -> bool:
        """Whether what follows in each sample is nothing, or begins like its first case."""
        return all(
            at >= len(sample.words) - spare or len(sample.words[at]) == len(sample.words[first])
            for sample, at in zip(self._samples, partial.at, strict=True)
        )

    def _next_pieces(self, partial: _Partial) -> Iterator[_Partial]:
        sizes = list(self._sizes(partial))
        if line := self._block(partial.at, self._ones):
            yield from self._single_values(partial, line)
            yield from self._rows(partial, line, sizes)
        for size in sizes:
            if block := self._block(partial.at, size.values):
                yield from self._grids(partial, block, [size], sizes)
                yield from self._lists(partial, block, size)
        for depth, height in permutations(partial.numbers, 2):
            lines = tuple(one * other for one, other in zip(depth.values, height.values, strict=True))
            has_layers = min(depth.values) > 0 and min(max(depth.values), max(height.values)) > 1
            if has_layers and (block := self._block(partial.at, lines)):
                yield from self._grids(partial, block, [depth, height], partial.numbers)
        if not partial.arrays:
            yield from self._bare_grids(partial)

    def _sizes(self, partial: _Partial) -> Iterator[_Size]:
        """One sample fits N-1 as easily as it has lost a row, so a formula needs more evidence."""
        yield from partial.numbers
        formulas = [("2*{}+1", 2, 1), ("2*{}-1", 2, -1), ("2*{}", 2, 0)]
        if self._has_several or partial.arrays:
            formulas += [("{}-1", 1, -1), ("{}+1", 1, 1)]
        for number, (formula, factor, offset) in product(partial.numbers, formulas):
            values = tuple(factor * value + offset for value in number.values)
            yield number._replace(text=formula.format(number.text), values=values, cost=_FORMULA)

    def _single_values(self, partial: _Partial, line: Block) -> Iterator[_Partial]:
        if not line.width or line.width > _MOST_VALUES_ON_A_LINE:
            return
        fields, letters, numbers = self._fields(partial, line)
        words = sum(field.endswith("[]") for field in fields)
        follows_a_word = (
            bool(partial.pieces) and self._is_one_row(partial.pieces[-1]) and not self._has_several
        )
        if len(partial.numbers) + len(numbers) > _MOST_NUMBERS or (
            words and (follows_a_word or not partial.pieces)
        ):
            return
        declared = [
            _Size(
                name,
                tuple(int(row[index]) for row in line.rows),
                0,
                len(partial.numbers) + position,
                len(partial.pieces),
            )
            for position, (index, name) in enumerate(numbers.items())
        ]
        cost = _WORD * words + _LATE_NUMBER * len(fields) * bool(partial.pieces)
        extended = partial.then(" ".join(fields), self._ones, cost, letters)
        yield extended._replace(numbers=(*partial.numbers, *declared))

    def _fields(self, partial: _Partial, block: Block) -> tuple[list[str], list[str], dict[int, str]]:
        """Returns a field for each column, the names of those with letters, and the numbers by column."""
        fields, letters, numbers = [], [], {}
        for index, kind in enumerate(block.column_kinds):
            name = partial.name(index)
            fields.append(f"{name}[]" if kind == "word" else name)
            if kind == "number":
                numbers[index] = name
            else:
                letters.append(name)
        return fields, letters, numbers

    @staticmethod
    def _is_one_row(piece: str) -> bool:
        return bool(re.fullmatch(r"(?:spaced )?\w+\[[^]]*\]", piece))

    def _rows(self, partial: _Partial, line: Block, sizes: Sequence[_Size]) -> Iterator[_Partial]:
        """One sample of a grid that has lost a row must not pass for several lists."""
        follows_a_row = bool(partial.pieces) and self._is_one_row(partial.pieces[-1])
        if follows_a_row and not self._has_several and len(partial.numbers) > 1:
            return
        for form, size in product(line.row_forms(), sizes):
            if size.values == form.widths:
                piece = f"{form.prefix}{partial.name()}[{size.text}]"
                yield partial.then(
                    piece, self._ones, _ROW + size.cost + form.cost, [partial.name()] * form.has_letters
                )

    def _grids(
        self, partial: _Partial, block: Block, leading: list[_Size], sizes: Sequence[_Size]
    ) -> Iterator[_Partial]:
        height = leading[-1]
        for form in block.row_forms() if min(height.values) > 0 else ():
            widths = [size for size in sizes if size.values == form.widths]
            is_every_number_used = len(partial.numbers) == len(leading) or self._has_several
            if len(set(form.widths)) == 1 and not widths and is_every_number_used and not height.cost:
                widths = [_Size(str(form.widths[0]), form.widths, _CONSTANT)]
            for width in widths:
                is_lone_formula = bool(height.cost) != bool(width.cost) and width.number >= 0
                if is_lone_formula and not (self._has_several or partial.arrays):
                    continue
                dimensions = [*leading, width]
                piece = form.prefix + partial.name() + "".join(f"[{size.text}]" for size in dimensions)
                cost = form.cost + sum(size.cost for size in dimensions) + _order_cost(dimensions)
                twins = [each for each in partial.numbers if each.values == height.values]
                # Two equal numbers before a square grid are both of its sides.
                cost += _SQUARE_WITH_TWO_SIDES * (width.number == height.number and len(twins) > 1)
                shapes = {other.partition("[")[2] for other in partial.pieces if "][" in other}
                cost += _ANOTHER_SHAPE * bool(shapes - {piece.partition("[")[2]})
                yield partial.then(piece, block.counts, cost, [partial.name()] * form.has_letters)

    def _lists(self, partial: _Partial, block: Block, count: _Size) -> Iterator[_Partial]:
        if count.cost and not self._has_several:
            return
        times = f"({count.text})" if count.cost else count.text
        if block.width and block.width <= _MOST_VALUES_ON_A_LINE:
            fields, letters, _ = self._fields(partial, block)
            words = sum(field.endswith("[]") for field in fields)
            # Lines of letters that differ in length are more likely a damaged grid than a list of words.
            if not words or partial.arrays or len(fields) > 1:
                cost = _LIST + count.cost + _FIELD_OF_A_LIST * len(fields) + _WORD * words
                first_two = {number.values for number in partial.numbers[:2]}
                cost += _GRID_AS_A_LIST * (
                    first_two == {count.values, (block.width,) * len(self._samples)}
                    and len(partial.numbers) > 1
                )
                cost += _EARLY_COUNT * (count.line < partial.numbers[-1].line)
                cost += _SIDE_AS_A_COUNT * any(f"[{count.text}]" in piece for piece in partial.pieces)
                yield partial.then(f"{times} * ({' '.join(fields)})", block.counts, cost, letters)
        elif block.begins_with_lengths:
            length, values = partial.name(0), partial.name(1)
            yield partial.then(
                f"{times} * ({length} {values}[{length}])", block.counts, 2 * _LIST + count.cost
            )

    def _bare_grids(self, partial: _Partial) -> Iterator[_Partial]:
        """A grid whose size the input does not state: at the start, and before at most two more lines."""
        for footer in range(3) if not partial.pieces else ():
            counts = tuple(
                len(sample.words) - at - footer for sample, at in zip(self._samples, partial.at, strict=True)
            )
            block = self._block(partial.at, counts) if min(counts) > 0 else None
            for form in block.row_forms() if block else ():
                piece = f"{form.prefix}{partial.name()}[{partial.name(1)}][{partial.name(2)}]"
                cost = _BARE + form.cost + footer + 3 * (max(counts) == 1)
                yield partial.then(piece, counts, cost, [partial.name()] * form.has_letters)


def _order_cost(dimensions: Sequence[_Size]) -> float:
    """The sides of a grid are usually next to each other, with the height first."""
    *leading, height, width = (size.number for size in dimensions)
    gap = width - height
    cost = {1: 0.0, -1: _WIDTH_FIRST, 0: _SQUARE}.get(gap, _SIDES_APART if width >= 0 else 0.0)
    cost += _SIDES_ON_TWO_LINES * (width >= 0 and dimensions[-1].line != dimensions[-2].line)
    cost += _LATE_SIDE * max(0, min(height, width))
    for depth in leading:
        is_beyond_the_sides = depth in (min(height, width) - 1, max(height, width) + 1)
        cost += _THIRD_DIMENSION + (0 if is_beyond_the_sides else _SIDES_APART)
    return cost
