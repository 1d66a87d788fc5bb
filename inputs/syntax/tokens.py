"""Splits a layout or a constraint into tokens. It accepts the signs that statements and LaTeX use."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Literal, NamedTuple, NoReturn

from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.expressions import LARGEST_NUMBER

MOST_CHARACTERS, MOST_TOKENS, MOST_NESTING = 2000, 300, 24

_SPELLINGS = {
    "<=": ("≤", "≦", "⩽", "=<", r"\leqslant", r"\leqq", r"\leq", r"\le"),
    ">=": ("≥", "≧", "⩾", r"\geqslant", r"\geqq", r"\geq", r"\ge"),
    "!=": ("≠", "<>", r"\neq", r"\ne"),
    "==": ("=",),
    "<": (r"\lt", "\N{FULLWIDTH LESS-THAN SIGN}"),
    ">": (r"\gt", "\N{FULLWIDTH GREATER-THAN SIGN}"),
    "*": ("×", "·", "⋅", "\N{ASTERISK OPERATOR}", r"\times", r"\cdot"),
    "-": ("−", "\N{EN DASH}"),
    "^": ("**",),
    "%": (r"\bmod", r"\%"),
    "in": ("∈", r"\in"),
    "{": (r"\{", r"\lbrace"),
    "}": (r"\}", r"\rbrace"),
    "|": (r"\lvert", r"\rvert", r"\vert"),
    ",": ("\N{FULLWIDTH COMMA}",),
    ";": ("\n",),
    "": ("$", r"\left", r"\right", r"\(", r"\)", r"\,", r"\;", r"\!", "\\ ", "\N{ZERO WIDTH SPACE}"),
}
_SIGNS = {spelling: sign for sign, spellings in _SPELLINGS.items() for spelling in (sign, *spellings)}
_SIGNS |= {sign: sign for sign in "+/()[]"}
_PLAIN_NUMBER = r"[0-9]+(?:\.[0-9]+)?(?:[eE]\+?[0-9]{1,2}\b)?"
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_QUOTES = "'\"`\N{LEFT SINGLE QUOTATION MARK}\N{LEFT DOUBLE QUOTATION MARK}"
_CLOSING_QUOTES = "'\"`\N{RIGHT SINGLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}"


def _pattern(thousands: str) -> re.Pattern[str]:
    signs = sorted(set(_SIGNS) - {"", "in"}, key=len, reverse=True)
    quoted = (f"{first}[^{last}]*{last}" for first, last in zip(_QUOTES, _CLOSING_QUOTES, strict=True))
    parts = {
        "text": "|".join(quoted),
        "number": rf"[0-9]{{1,3}}(?:(?:{thousands})[0-9]{{3}})+(?![0-9])|{_PLAIN_NUMBER}",
        "power": f"[{_SUPERSCRIPTS}]+",
        "sign": "|".join(map(re.escape, signs)),
        "name": r"\\?[A-Za-z][A-Za-z0-9]*(?:_(?:[A-Za-z0-9]+|\{[^{}]*\}))*",
        "space": r"\s",
    }
    return re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in parts.items()))


_GROUPED = r"\{,\}|\\,|_"
_OUTSIDE_A_LIST, _INSIDE_A_LIST = _pattern(_GROUPED + "|,| "), _pattern(_GROUPED)


class Token(NamedTuple):
    kind: Literal["text", "number", "sign", "name", "end"]
    text: str


class Tokens:
    """A cursor over the tokens of one text."""

    def __init__(self, text: str, groups_digits: bool = True) -> None:
        """With `groups_digits`, "1,000" and "1 000" are one number, except in a list of arguments."""
        self.text = " ".join(text.split())
        if len(text) > MOST_CHARACTERS:
            self.fail(f"it is longer than {MOST_CHARACTERS:,} characters")
        self._tokens = [*self._split(text.strip().removesuffix("."), groups_digits), Token("end", "")]
        if len(self._tokens) > MOST_TOKENS:
            self.fail(f"it has more than {MOST_TOKENS} parts")
        self.position = self._depth = 0

    def _split(self, text: str, groups_digits: bool) -> Iterator[Token]:
        at, last, lists = 0, Token("end", ""), [not groups_digits]
        while at < len(text):
            match = (_INSIDE_A_LIST if lists[-1] else _OUTSIDE_A_LIST).match(text, at)
            if not match:
                self.fail(f"{text[at]!r} has no meaning here")
            at, kind, found = match.end(), match.lastgroup, match[0]
            if kind == "power":
                yield Token("sign", "^")
                kind, found = "number", "".join(str(_SUPERSCRIPTS.index(digit)) for digit in found)
            if kind == "space" or _SIGNS.get(found) == "":
                continue
            token = self._token(kind, found)
            if token.kind == "sign" and token.text in "([{":
                lists.append(lists[-1] or token.text != "(" or last.kind == "name")
            elif token.kind == "sign" and token.text in ")]}" and len(lists) > 1:
                lists.pop()
            yield (last := token)

    def _token(self, kind: str | None, found: str) -> Token:
        if kind == "text":
            return Token("text", found[1:-1])
        if found in _SIGNS:
            return Token("sign", _SIGNS[found])
        if kind == "name":
            return Token("name", found.lstrip("\\"))
        number = Decimal(re.sub(r"[^0-9.eE]", "", found))
        if number > LARGEST_NUMBER or number != int(number):
            self.fail(f"{found} is not a whole number up to 10^30")
        return Token("number", str(int(number)))

    def peek(self, ahead: int = 0) -> Token:
        return self._tokens[min(self.position + ahead, len(self._tokens) - 1)]

    def take(self) -> Token:
        token = self.peek()
        self.position += 1
        return token

    def take_until(self, closing: str) -> str:
        """Takes the tokens up to `closing`, and that too. Returns the text before it."""
        texts = []
        while not self.is_at(closing, ""):
            texts.append(self.take().text)
        self.require(closing)
        return " ".join(texts)

    def is_at(self, *texts: str, ahead: int = 0) -> bool:
        kind, text = self.peek(ahead)
        return kind in ("sign", "name", "end") and text in texts

    def skip(self, *texts: str) -> str:
        """Takes the next token if it is one of these, and returns its text."""
        return self.take().text if self.is_at(*texts) else ""

    def require(self, text: str) -> None:
        if not self.is_at(text):
            self.unexpected(repr(text) if text else "the end")
        self.take()

    def rest(self) -> str:
        return " ".join(token.text for token in self._tokens[self.position : -1])

    @contextmanager
    def nested(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > MOST_NESTING:
            self.fail("its brackets are nested too deeply")
        yield
        self._depth -= 1

    def unexpected(self, wanted: str) -> NoReturn:
        token = self.peek()
        self.fail(f"{wanted} should come {'at the end' if token.kind == 'end' else f'before {token.text!r}'}")

    def fail(self, cause: str) -> NoReturn:
        shown = self.text if len(self.text) <= 120 else f"{self.text[:120]}…"
        raise InputError(f"`{shown}`: {cause}")
