"""Reads a line of constraints, such as `1 <= H, W <= 500`."""

import re
from collections.abc import Collection, Iterator
from itertools import combinations, pairwise, product

from mazefuzz.inputs.constraints import COMPARISONS, LOWER, UPPER, Comparison, Constraint, Distinct, Symmetric
from mazefuzz.inputs.expressions import Constant, Each, Expression, Name, Pair
from mazefuzz.inputs.layout import ANSWER, Layout
from mazefuzz.inputs.syntax.term_parser import TermParser
from mazefuzz.inputs.syntax.tokens import Tokens

_INDEX_RANGE = r"(?:1 <= [ijk](?: , [ijk])* <=|0 <= [ijk](?: , [ijk])* <) [^,()]+"
_INDEX_RANGES = re.compile(rf"\( {_INDEX_RANGE}(?: , {_INDEX_RANGE})* \)")
"""As in `(1 <= i <= N)`, which only says that a constraint is about every value."""
_LETTER_RANGE = re.compile(r"[a-z]-[a-z]|[A-Z]-[A-Z]|[0-9]-[0-9]")
_MOST_COMPARISONS = 200


def parse_constraints(text: str, layout: Layout, letter_fields: Collection[str]) -> list[Constraint]:
    return _ConstraintParser(Tokens(text), layout, letter_fields).line()


def fields_with_alphabet(text: str, layout: Layout) -> set[str]:
    """The fields to which this line gives letters. That must be known before any line is parsed."""
    tokens, found, names = Tokens(text), set[str](), list[str]()
    while not tokens.is_at(""):
        is_operand = tokens.position > 0 and not tokens.is_at(",", ";", "and", "(", ahead=-1)
        kind, word = tokens.take()
        while tokens.skip("["):
            tokens.take_until("]")
        if kind == "name" and not is_operand:
            names.append(word if word in layout.fields else word.rpartition("_")[0])
        elif (kind, word) == ("sign", "in") and "text" in (tokens.peek().kind, tokens.peek(1).kind):
            found.update(name for name in names if name in layout.fields)
        elif (kind, word) != ("sign", ","):
            names = []
    return found


def alphabet_text(letters: Collection[str]) -> str:
    """Writes letters so that `parse_constraints` reads them back."""
    if any(len(letter) > 1 for letter in letters) or {"'", '"'} <= set(letters):
        return "{" + ", ".join(str(Constant(letter)) for letter in letters) + "}"
    text = "".join(sorted(letters, key=lambda letter: (letter != "-", letter != ".", letter)))
    for run in ("abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789", "123456789"):
        text = text.replace(run, f"{run[0]}-{run[-1]}")
    return str(Constant(text))


class _ConstraintParser(TermParser):
    def line(self) -> list[Constraint]:
        tokens, found = self.tokens, list[Constraint]()
        inner = re.fullmatch(r"\( ([^()]*[<=>][^()]*) \)", tokens.rest())
        if inner:
            tokens.take()
        found += self._constraint()
        while tokens.skip(",", ";", "and"):
            found += self._constraint()
        if inner:
            tokens.take()
        if not _INDEX_RANGES.fullmatch(tokens.rest()):
            tokens.require("")
        for constraint in found:
            self._check_lists(constraint)
        return [constraint for constraint in found if self._is_needed(constraint)]

    def _constraint(self) -> list[Constraint]:
        tokens = self.tokens
        if tokens.is_at("distinct", "symmetric") and tokens.peek(1).text == "(":
            function, _ = tokens.take().text, tokens.take()
            arguments = self.expressions(")")
            return [self._distinct(arguments) if function == "distinct" else self._symmetric(arguments)]
        groups, symbols = [self._group([])], list[str]()
        if tokens.skip("in"):
            allowed = self._allowed(groups[0])
            return [Comparison(tokens.text, term, "in", allowed) for term in groups[0]]
        while not symbols or tokens.is_at(*COMPARISONS):
            if not tokens.is_at(*COMPARISONS) or tokens.is_at("in"):
                tokens.unexpected("a comparison such as <=")
            symbols.append(tokens.take().text)
            groups.append(self._group([term for group in groups for term in group]))
        if sum(map(len, groups)) ** 2 > 4 * _MOST_COMPARISONS:
            tokens.fail("it compares too many things. Split it into several constraints")
        return list(self._comparisons(groups, symbols))

    def _group(self, earlier: list[Expression]) -> list[Expression]:
        """Reads names with commas between them. A comma may also begin the next constraint."""
        tokens, group = self.tokens, [self.expression()]
        while tokens.is_at(",") and not (earlier and isinstance(group[-1], Constant)):
            comma = tokens.position
            tokens.take()
            is_other_form = tokens.is_at("distinct", "symmetric")
            term = None if is_other_form else self.expression()
            is_next = isinstance(term, Constant) or term in earlier or tokens.is_at("in")
            if term is None or (earlier and is_next):
                tokens.position = comma
                break
            group.append(term)
        return group

    def _comparisons(self, groups: list[list[Expression]], symbols: list[str]) -> Iterator[Comparison]:
        """From `a <= b <= c` it also derives `a <= c`, so that `a` can be drawn before `b`."""
        is_ordered = set(symbols) <= set(UPPER) or set(symbols) <= set(LOWER)
        indices = range(len(groups))
        for first, last in combinations(indices, 2) if is_ordered else pairwise(indices):
            is_whole_chain = last - first == len(symbols) > 1
            if not is_whole_chain:
                symbol = min(symbols[first:last], key=len)
                for left, right in product(groups[first], groups[last]):
                    yield self._comparison(left, symbol, right)

    def _comparison(self, left: Expression, symbol: str, right: Expression) -> Comparison:
        lefts, rights = (side.parts if isinstance(side, Pair) else (side,) for side in (left, right))
        if len(lefts) != len(rights) or any(isinstance(part, Pair) for part in (*lefts, *rights)):
            self.tokens.fail(f"{left} and {right} do not have the same number of values")
        for one, other in zip(lefts, rights, strict=True):
            self.require_alike(one, other)
        if symbol not in ("==", "!=") and not (self.is_number(left) and self.is_number(right)):
            self.tokens.fail(f"{symbol} needs a number on each side")
        comparison = Comparison(self.tokens.text, left, symbol, right)
        self._require_same_sizes(comparison.arrays)
        self._require_same_subscripts(comparison)
        return comparison

    def _require_same_sizes(self, arrays: list[Each]) -> None:
        if len({(self.layout.fields[array.name].sizes, array.part) for array in arrays}) > 1:
            self.tokens.fail(f"{' and '.join(map(str, arrays))} do not have the same sizes")

    def _require_same_subscripts(self, comparison: Comparison) -> None:
        """`A_i != B_j` is about every pair, but two fields of one shape are compared value by value."""
        for one, other in combinations(sorted(comparison.names & self._subscripts.keys()), 2):
            have_one_shape = self.layout.dimensions(one) == self.layout.dimensions(other)
            if have_one_shape and self._subscripts[one] != self._subscripts[other]:
                self.tokens.fail(f"{one} and {other} can only be compared at the same index. Use --validator")

    def _allowed(self, terms: list[Expression]) -> Constant:
        tokens = self.tokens
        if tokens.peek().kind == "text":
            text = _LETTER_RANGE.sub(_letters_between, tokens.take().text)
            values: list[object] = [letter for letter in text if letter != " "]
        else:
            tokens.require("{")
            values = [each.constant if isinstance(each, Constant) else None for each in self.expressions("}")]
        are_words = all(isinstance(value, str) and re.fullmatch(r"[!-~]+", value) for value in values)
        if not values or not (are_words or all(isinstance(value, int) for value in values)):
            tokens.fail("`in` takes printable ASCII letters in quotes, or whole numbers as in {0, 1, 9}")
        for term in terms:
            self.require_alike(term, Constant(values[0]))
            if isinstance(term, Each) and are_words and any(len(str(value)) > 1 for value in values):
                tokens.fail(f"each value of {term} is one letter. Only a single field can hold a word")
            if not term.names or isinstance(term, Pair):
                tokens.fail("a field must stand before `in`")
        return Constant(tuple(dict.fromkeys(values)))

    def _distinct(self, terms: tuple[Expression, ...]) -> Distinct:
        if len(terms) == 1 and isinstance(terms[0], Pair):
            terms = terms[0].parts
        if any(isinstance(part, Pair) for term in terms for part in term.walk()):
            self.tokens.fail("distinct takes fields, as in distinct(r, c)")
        columns = tuple(map(self.values_of, terms))
        self._require_same_sizes([term for term in terms if isinstance(term, Each)])
        if len({column.repeat for column in columns}) > 1:
            self.tokens.fail("distinct takes the fields of one repeated part")
        return Distinct(self.tokens.text, columns)

    def _symmetric(self, terms: tuple[Expression, ...]) -> Symmetric:
        match terms:
            case (Each(_, 2, "") as grid,):
                return Symmetric(self.tokens.text, grid)
        self.tokens.fail("symmetric takes one grid")

    def _check_lists(self, constraint: Constraint) -> None:
        paths = [self.layout.places[name].path for name in constraint.names]
        deepest = max(paths, key=len, default=())
        if any(path != deepest[: len(path)] for path in paths):
            self.tokens.fail("it compares the fields of two different repeated parts")
        others = [term for term in constraint.terms if term != Name(ANSWER)]
        if ANSWER in constraint.names and not (len(others) == 1 and isinstance(others[0], Constant)):
            self.tokens.fail(f"{ANSWER} can only be compared with a number or a word, as in {ANSWER} != -1")

    def _is_needed(self, constraint: Constraint) -> bool:
        if not constraint.names and not constraint.holds({}):
            self.tokens.fail("it can never hold")
        return bool(constraint.names)


def _letters_between(ends: re.Match[str]) -> str:
    return "".join(map(chr, range(ord(ends[0][0]), ord(ends[0][-1]) + 1)))
