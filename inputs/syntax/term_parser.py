"""Reads one side of a comparison: fields, cells and functions, with the names of a layout."""

import re
from collections.abc import Collection

from mazefuzz.inputs.expressions import (
    FUNCTIONS,
    Call,
    Cell,
    Constant,
    Count,
    Each,
    Expression,
    Name,
    Sum,
    Values,
)
from mazefuzz.inputs.layout import ANSWER, CASES, Field, Layout, length_of
from mazefuzz.inputs.syntax.arithmetic import ArithmeticParser
from mazefuzz.inputs.syntax.tokens import Tokens


class TermParser(ArithmeticParser):
    def __init__(self, tokens: Tokens, layout: Layout, letter_fields: Collection[str]) -> None:
        super().__init__(tokens)
        self.layout = layout
        self.letter_fields = letter_fields
        self._subscripts: dict[str, str] = {}

    def is_number(self, expression: Expression) -> bool:
        has_letters = isinstance(expression, Name | Each | Cell) and expression.name in self.letter_fields
        return super().is_number(expression) and not has_letters

    def atom(self) -> Expression:
        if not self.tokens.skip("|"):
            return super().atom()
        inner = self.expression()
        self.tokens.require("|")
        return self._call("abs" if self.is_number(inner) else "len", (inner,))

    def named(self, name: str) -> Expression:
        fields = self.layout.fields
        if name == ANSWER:
            return Name(name)
        for spelling in (re.sub(r"[{}]", "", name), re.sub(r"[{}_]", "", name)):
            if spelling in fields:
                return self._indexed(fields[spelling], self._bracketed_indices())
        if self.tokens.skip("("):
            return self._call(name, self.expressions(")"))
        base, _, subscript = name.rpartition("_")
        if base in fields:
            indices = subscript.strip("{}").replace(" ", "").split(",")
            is_run_together = len(indices) == 1 and len(indices[0]) == len(fields[base].sizes)
            return self._indexed(fields[base], list(indices[0]) if is_run_together else indices)
        if len(name) == 2 and all(letter in fields for letter in name):  # As in `HW <= 10^6`.
            first, second = (self._indexed(fields[letter], []) for letter in name)
            return self.operation("*", first, second)
        self.tokens.fail(f"{name} is not a field of the layout `{self.layout}`")

    def _bracketed_indices(self) -> list[str]:
        tokens, indices = self.tokens, list[str]()
        while tokens.skip("["):
            indices += tokens.take_until("]").replace(" , ", ",").split(",")
        return indices

    def _indexed(self, field: Field, indices: list[str]) -> Expression:
        """Indices that are no fields, as in `A_{i,j}`, stand for every cell or every record."""
        name, rank = field.name, len(field.sizes)
        are_free = [
            bool(re.fullmatch(r"[a-z]", index)) and index not in self.layout.fields for index in indices
        ]
        if all(are_free):
            subscript = ",".join(indices)
            if subscript and self._subscripts.setdefault(name, subscript) != subscript:
                self.tokens.fail(
                    f"it compares two values of {name}. Write distinct({name}) if they must all differ,"
                    f" or symmetric({name}) if the grid equals its transpose"
                )
            if len(set(indices)) == len(indices):
                return Each(name, rank) if rank else Name(name)
            if rank == len(indices) == 2:
                return Each(name, rank, "diagonal")
        if len(indices) != rank or any(are_free):
            self.tokens.fail(
                f"name all of {field} as {name}, or one value with a number or a field for each index"
            )
        return Cell(name, tuple(map(self._index, indices)))

    def _index(self, text: str) -> Expression:
        inner = TermParser(Tokens(text), self.layout, self.letter_fields)
        inner.tokens.text = self.tokens.text
        with self.tokens.nested():
            index = inner.expression()
        inner.tokens.require("")
        if not self.is_number(index) or any(isinstance(part, Each) for part in index.walk()):
            self.tokens.fail(f"an index must be one number, but one is {index}")
        return index

    def _call(self, function: str, arguments: tuple[Expression, ...]) -> Expression:
        are_numbers = all(map(self.is_number, arguments))
        match function, arguments:
            case "max" | "min", (_, _, *_) if are_numbers:
                return Call(function, arguments)
            case "abs", (_,) if are_numbers:
                return Call(function, arguments)
            case "len", (Each(name, _, ""),):
                field = self.layout.fields[name]
                return Name(length_of(name)) if length_of(name) in self.layout.fields else field.sizes[0]
            case "border" | "diagonal", (Each(name, 2, ""),):
                return Each(name, 2, "border" if function == "border" else "diagonal")
            case "sum", (term,) if are_numbers:
                return Sum((self.values_of(term),))
            case "count", (term, Constant() as wanted):
                self.require_alike(term, wanted)
                return Count((self.values_of(term), wanted))
        known = "count(G, 'S'), sum(N), len(X), border(G), diagonal(G), " + ", ".join(FUNCTIONS)
        self.tokens.fail(
            f"{function}({', '.join(map(str, arguments))}) has no meaning. The functions are {known}"
        )

    def values_of(self, term: Expression) -> Values:
        if isinstance(term, Each):
            return Values(term)
        paths = {name: self.layout.places[name].path for name in term.names}
        deepest = max(paths.values(), key=len, default=())
        has_one_value = not deepest or (deepest == (CASES,) and self.layout.cases == "one")
        has_arrays = any(isinstance(part, Each) for part in term.walk())
        if has_one_value or has_arrays or any(path != deepest[: len(path)] for path in paths.values()):
            self.tokens.fail(f"{term} must be an array, or be made of the fields of one repeated part")
        return Values(term, deepest[-1], frozenset(name for name, path in paths.items() if path != deepest))

    def require_alike(self, one: Expression, other: Expression) -> None:
        if ANSWER not in one.names | other.names and self.is_number(one) != self.is_number(other):
            number, letter = (one, other) if self.is_number(one) else (other, one)
            advice = "Letters go in quotes, and a field that holds them needs an alphabet, as in G in '.#'"
            self.tokens.fail(f"{number} is a number, but {letter} is not. {advice}")
