"""Builds many edits into one program, which mutation testing calls a schema.

Each edit has a host: the smallest statement or expression around it that can become a choice of variants.
At the start of each case, the program reads a host's number, a variant's number and its fuel from a file.
Each choice uses up one unit of fuel, so an endless loop ends quickly.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tree_sitter import Node

from mazefuzz.runner.edits.edit import Edit, SourceFile
from mazefuzz.runner.languages import fill
from mazefuzz.runner.syntax.grammar import LOGICAL, ancestors, field_of, is_docstring, operands, text_of

REACHED, OUT_OF_FUEL = 77, 78
"""These are exit statuses. The variant -1 exits with REACHED as soon as its host is run."""
_NO_EXPRESSIONS = (
    "initializer_list",
    "array_initializer",
    "argument_list",
    "declaration",
    "statement_block",
    "let_condition",
    "comma_expression",
    "empty_statement",
)
_HEADS_OF_LOOPS = ("init", "initializer", "condition", "update", "increment")
_ALWAYS = re.compile(r"\(?\s*(true|True|1)\s*\)?")
_ERROR_LINE = re.compile(
    r"(?m)(?:\.\w+:(\d+)(?::\d+)?:? *(?:$|error|note: in expansion|(?<=\d: )(?!warning|note| )))|line (\d+)"
)
_UNDECLARED = re.compile(r"(\w+)\W (?:was not declared|undeclared)")


class Host(NamedTuple):
    start: int
    end: int
    is_statement: bool

    def contains_any(self, others: Iterable["Host"]) -> bool:
        return any(self.start <= other.start < self.end for other in others)


class Place(NamedTuple):
    """What a line of a schema belongs to."""

    host: Host
    edit: Edit | None
    """It is None for the host's own text."""


def host_of(source: SourceFile, edit: Edit) -> Host | None:
    """Returns None if the edit needs a build of its own."""
    grammar, inner = source.grammar, source.root.descendant_for_byte_range(edit.start, edit.end)
    changes_only_indent = not source.content[edit.start : edit.end].strip()
    if inner is None or changes_only_indent:
        return None
    if any(edit.start < node.end_byte and node.start_byte < edit.end for node in source.needed_targets):
        return None  # The compiler would report an error far from the edit.
    around = [inner, *ancestors(inner)]
    if grammar.has_static_globals and not any(node.type in grammar.functions for node in around):
        return None
    if any(node.type == "array_declarator" for node in around):
        return None  # One variant with a huge local array would overflow the stack for all of them.
    for node in around:
        if _is_slot(source, node):
            return Host(node.start_byte, node.end_byte, is_statement=False)
        if _is_statement(source, node):
            return Host(node.start_byte, node.end_byte, is_statement=True)
    return None


def _is_slot(source: SourceFile, node: Node) -> bool:
    if node.parent is None or not node.is_named or node.type in _NO_EXPRESSIONS:
        return False
    if node.named_children and node.named_children[0].type == "comma_expression":
        return False  # It may hold the arguments of a macro.
    # A compiler must still see that `while (true)` never ends.
    is_endless_loop = field_of(node) == "condition" and _ALWAYS.fullmatch(text_of(node))
    # A long condition would be copied for every edit of it, so each of its parts is a host.
    is_part = _is_logical(node.parent) and not _is_logical(node) and bool(source.grammar.slots)
    return is_part or (f"{node.parent.type}.{field_of(node)}" in source.grammar.slots and not is_endless_loop)


def _is_logical(node: Node) -> bool:
    return node.type != "let_chain" and any(child.type in LOGICAL for child in node.children[1:-1])


def _is_statement(source: SourceFile, node: Node) -> bool:
    parent = node.parent
    if parent is None or node.type not in source.grammar.statements:
        return False
    if source.grammar.indents:
        return source.has_own_lines(node) or (parent.type == "block" and len(operands(parent)) == 1)
    return (
        parent.type not in ("labeled_statement", "switch_statement") and field_of(node) not in _HEADS_OF_LOOPS
    )


class Schema:
    def __init__(
        self, source: SourceFile, variants: Mapping[Host, Sequence[Edit]], selection: Path, is_module: bool
    ) -> None:
        """Even a host without edits can be asked whether it is reached. The program reads `selection`."""
        self._source, self._variants = source, variants
        self._hosts = sorted(variants, key=lambda host: (host.start, -host.end))
        self.numbers = {host: number for number, host in enumerate(self._hosts, 1)}
        self._parts: list[bytes] = []
        self._places: dict[int, Place] = {}
        self._line, self._next_host = 1, 0

        grammar = source.grammar
        values = {"selection": json.dumps(str(selection)), "reached": REACHED, "out_of_fuel": OUT_OF_FUEL}
        first = self._first_code()
        self._add(source.content[:first] + fill(grammar.before, values).encode(), None)
        self._add_range(first, len(source.content), None)
        imports = grammar.in_a_module if is_module else ""
        self._add(f"\n{fill(grammar.after, values)}\n{imports}\n".encode(), None)
        self.content = b"".join(self._parts)

    def blamed_for(self, errors: str) -> set[Place]:
        """Returns the places at which the compiler reports errors."""
        blamed = set()
        for error in errors.splitlines():
            match = _ERROR_LINE.search(error)
            place = self._places.get(int(match[1] or match[2])) if match else None
            if place and not self._follows_from_another(error, place.host):
                blamed.add(place)
        return blamed

    def _follows_from_another(self, error: str, host: Host) -> bool:
        """After an error in `int a = …, b = …;`, GCC does not know `b` where the user wrote it."""
        unknown = _UNDECLARED.search(error)
        own_words = re.findall(rb"\w+", self._source.content[host.start : host.end])
        return bool(unknown and unknown[1].encode() in own_words)

    def _first_code(self) -> int:
        """Some things must stay first in a file."""
        source = self._source
        for node in operands(source.root):
            # A precompiled header is used only if nothing comes before it.
            is_library = any(child.type == "system_lib_string" for child in node.children)
            is_header = node.type in ("future_import_statement", source.grammar.package)
            if not (is_docstring(node) or is_library or is_header):
                return node.start_byte
        return 0

    def _add(self, text: bytes, place: Place | None) -> None:
        breaks = text.count(b"\n")
        if place:
            self._places |= dict.fromkeys(
                range(self._line, self._line + breaks + (not text.endswith(b"\n"))), place
            )
        self._parts.append(text)
        self._line += breaks

    def _add_range(self, start: int, end: int, place: Place | None) -> None:
        """Adds a part of the source, with a choice for each host in it."""
        while self._next_host < len(self._hosts) and (host := self._hosts[self._next_host]).start < end:
            self._next_host += 1
            self._add(self._source.content[start : host.start], place)
            self._add_choice(host)
            start = host.end
        self._add(self._source.content[start:end], place)

    def _add_choice(self, host: Host) -> None:
        source, grammar = self._source, self._source.grammar
        first, further, last = grammar.choose_statement if host.is_statement else grammar.choose_expression
        indent = source.indent_at(host.start)
        if grammar.indents and host.is_statement and source.line_start(host.start) + len(indent) < host.start:
            indent += b" "  # It stood after a colon, and now begins a block.
            self._add(b"\n" + indent, None)

        original = source.content[host.start : host.end]

        def around(template: str, variant: int) -> list[bytes]:
            values = {
                "test": f"{grammar.selector}({self.numbers[host]}) == {variant}",
                "indent": indent.decode(),
            }
            parts = fill(template, values).encode().split(b"{text}")
            return [part.replace(b"{original}", original) for part in parts]

        opening, closing = around(first, 0)
        own = Place(host, None)
        self._add(opening, own)
        self._add_range(host.start, host.end, own)
        self._add(closing, own)
        edits: list[Edit | None] = [*self._variants[host]] or [None]
        for variant, edit in enumerate(edits, 1):
            text = edit.applied_to(source.content, host.start, host.end) if edit else original
            opening, closing = around(last if variant == len(edits) else further, variant)
            self._add(opening + (text or grammar.empty_statement.encode()) + closing, Place(host, edit))
