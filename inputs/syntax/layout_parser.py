"""Reads a layout, such as `H W Q; A[H][W]; Q * (r c)`."""

from dataclasses import replace

from mazefuzz.inputs.expressions import Constant, Expression, Name, Operation
from mazefuzz.inputs.layout import ANSWER, Block, Field, Layout, Line, Repeat, is_plain_line, length_of, walk
from mazefuzz.inputs.syntax.arithmetic import ArithmeticParser
from mazefuzz.inputs.syntax.tokens import Tokens

MOST_DIMENSIONS = 6
"""Of one field, with the repeats around it."""
_RESERVED = (ANSWER, "spaced", "json", "until", "and", "count", "sum", "len", "max", "min", "abs")


def parse_layout(text: str) -> Layout:
    return _LayoutParser(Tokens(text, groups_digits=False)).layout()


class _LayoutParser(ArithmeticParser):
    def __init__(self, tokens: Tokens) -> None:
        super().__init__(tokens)
        self._declared: set[str] = set()
        self._visible: list[set[str]] = [set()]
        """For each repeat that is open: the single values in it, which later sizes may use."""
        self._unstated: list[Field] = []
        self._repeats = 0
        self._is_json = False

    def layout(self) -> Layout:
        tokens = self.tokens
        self._is_json = bool(tokens.skip("json"))
        if tokens.is_at("(") and " until " in tokens.rest() and not self._is_json:
            layout = self._cases_until()
        else:
            layout = _with_counted_cases(Layout(self._block(), is_json=self._is_json))
        while tokens.skip(";"):
            pass
        tokens.require("")
        if not layout.fields:
            tokens.fail("it has no field")
        if any(len(layout.dimensions(name)) > MOST_DIMENSIONS for name in layout.fields):
            tokens.fail(f"a field may have at most {MOST_DIMENSIONS} dimensions, with the repeats around it")
        if self._is_json:
            self._check_json(layout)
        else:
            self._check_heights(layout)
        return layout

    def _cases_until(self) -> Layout:
        tokens = self.tokens
        tokens.require("(")
        body = self._block()
        tokens.require(")")
        tokens.require("until")
        if tokens.skip("eof", "EOF"):
            return Layout(body, "until-eof")
        if tokens.skip("zeros") and isinstance(body[0], Line):
            return Layout(body, "until-zeros", last_lines=(" ".join("0" for _ in body[0].stated),))
        lines = [self._last_line()]
        while tokens.skip("/"):
            lines.append(self._last_line())
        return Layout(body, "until-zeros", last_lines=tuple(lines))

    def _last_line(self) -> str:
        tokens, numbers = self.tokens, list[str]()
        while not numbers or not tokens.is_at("", "/", ";"):
            sign = tokens.skip("-")
            if tokens.peek().kind != "number":
                tokens.unexpected("eof, zeros or the numbers of the last line")
            numbers.append(sign + tokens.take().text)
        return " ".join(numbers)

    def _block(self) -> Block:
        tokens, nodes = self.tokens, list[Line | Repeat]()
        while not nodes or not tokens.is_at("", ")"):
            if tokens.skip(";"):
                continue
            nodes += self._repeat() if self._is_at_repeat() else [self._line()]
            if not tokens.is_at("", ")"):
                tokens.require(";")
        return tuple(nodes)

    def _is_at_repeat(self) -> bool:
        following = self.tokens.peek(1)
        return self.tokens.is_at("(") or (following.kind == "sign" and following.text in "*+-")

    def _repeat(self) -> list[Line | Repeat]:
        tokens = self.tokens
        count = self._factor()
        tokens.require("*")
        while not tokens.is_at("("):
            count = self.operation("*", count, self._factor())
            tokens.require("*")
        unstated, self._unstated = tuple(self._unstated), []
        if unstated and not self._is_json:
            name = unstated[0].name
            tokens.fail(f"{name} is not in the input: put `{name};` before it, or write `(…) until eof`")
        tokens.take()
        self._visible.append(set())
        with tokens.nested():
            body = self._block()
        self._visible.pop()
        tokens.require(")")
        self._repeats += 1
        repeat = Repeat(f"list {self._repeats}", self._checked_size(count, least=0), body)
        return [Line(unstated), repeat] if unstated else [repeat]

    def _factor(self) -> Expression:
        factor = self.atom()
        if self.tokens.is_at("+", "-"):
            self.tokens.fail("put a count with + or - in brackets, as in (N-1) * (a b)")
        return factor

    def _line(self) -> Line:
        tokens, fields = self.tokens, list[Field]()
        while not fields or not tokens.is_at("", ";", ")"):
            field = self._field()
            fields += [*self._unstated, field]
            self._unstated = []
            tokens.skip(",")
        line = Line(tuple(fields))
        if line.grid and len(line.stated) > 1:
            tokens.fail(f"{line.grid} takes several lines, so put ; around it")
        return line

    def _field(self) -> Field:
        tokens = self.tokens
        if tokens.peek().kind == "number":
            return Field(tokens.take().text)
        is_spaced = bool(tokens.skip("spaced"))
        if tokens.peek().kind != "name":
            tokens.unexpected("the name of a field")
        name = self._declare(tokens.take().text.replace("{", "").replace("}", ""))
        sizes = []
        while tokens.skip("["):
            sizes.append(self._unstated_size(length_of(name)) if tokens.is_at("]") else self.expression())
            tokens.require("]")
        if not sizes:
            self._visible[-1].add(name)
        if len(sizes) > 2 and self._unstated:
            tokens.fail(f"{self._unstated[0].name} is not in the input, so it cannot be a size of {name}")
        least = 1 if len(sizes) > 1 else 0
        return Field(name, tuple(self._checked_size(size, least) for size in sizes), is_spaced)

    def _declare(self, name: str) -> str:
        if name in self._declared:
            self.tokens.fail(f"{name} is there twice, or is used as a size where it cannot be one")
        if name in _RESERVED or "," in name:
            self.tokens.fail(f"{name} cannot be the name of a field")
        self._declared.add(name)
        return name

    def named(self, name: str) -> Expression:
        name = name.replace("{", "").replace("}", "")
        return (
            Name(name)
            if any(name in names for names in self._visible)
            else self._unstated_size(self._declare(name))
        )

    def _unstated_size(self, name: str) -> Name:
        if Field(name, is_stated=False) in self._unstated:
            self.tokens.fail("only a word can have [] as its size. Give the sizes of a grid names")
        self._unstated.append(Field(name, is_stated=False))
        self._visible[-1].add(name)
        return Name(name)

    def _checked_size(self, size: Expression, least: int) -> Expression:
        for part in size.walk():
            is_whole = isinstance(part, Constant) and isinstance(part.constant, int)
            if not (
                is_whole or isinstance(part, Name) or (isinstance(part, Operation) and part.symbol in "+-*")
            ):
                self.tokens.fail(f"a size may have only names, whole numbers, +, - and *, but one is {size}")
        if isinstance(size, Constant) and size.constant < least:
            self.tokens.fail(f"a size cannot be {size}")
        if size.parts and (unstated := [field for field in self._unstated if field.name in size.names]):
            self.tokens.fail(
                f"{unstated[0].name} is not in the input, so it cannot be part of the size {size}"
            )
        return size

    def _check_heights(self, layout: Layout) -> None:
        """Without its height, only the end of the input tells where a grid ends."""
        for node, _ in walk(layout.body):
            if not (isinstance(node, Line) and (grid := node.grid)):
                continue
            is_last = layout.cases == "one" and all(map(is_plain_line, layout.nodes_after(grid)))
            if Field(str(grid.sizes[0]), is_stated=False) in node.fields and not is_last:
                self.tokens.fail(f"{grid.sizes[0]} is not in the input, so the end of {grid} is unknown")

    def _check_json(self, layout: Layout) -> None:
        for node, path in walk(layout.body):
            if isinstance(node, Repeat):
                is_list = len(node.body) == 1 and isinstance(node.body[0], Line) and not node.body[0].grid
                fits = is_list and not path
            else:
                ranks = [len(field.sizes) for field in node.stated]
                is_spaced_row = any(field.is_spaced and not node.grid for field in node.stated)
                fits = (ranks in ([1], [2]) or not any(ranks)) and not is_spaced_row
            if not fits:
                self.tokens.fail(f"`{node}` is not a value, a list, a grid or a list of lists, as JSON needs")


def _with_counted_cases(layout: Layout) -> Layout:
    """`T; T * (…)` is a number of cases, unless T is also a size inside them."""
    match layout.body:
        case Line((count,)), Repeat(_, Name(name), body) if count == Field(name) and not layout.is_json:
            counted = replace(layout, body=body, cases="counted", count_name=name)
            has_lines = len(body) > 1  # One line for each is a list, as in `N; N * (x y)`.
            return counted if has_lines and name not in counted.size_names else layout
    return layout
