"""An Edit, and the source that it is made from."""

from collections.abc import Collection
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from tree_sitter import Node, Query, QueryCursor

from mazefuzz.runner.syntax.grammar import Grammar, is_docstring, language_of, parse, walk

_NEVER_EDITED = (
    "comment",
    "import",
    "include",
    "package",
    "using_",
    "use_declaration",
    "global_",
    "nonlocal_",
)


class Edit(NamedTuple):
    cost: float
    """The lower it is, the smaller and more natural is the edit. Replacing an operator costs 1."""
    start: int
    end: int
    text: bytes

    @classmethod
    def of(cls, node: Node, text: str, cost: float) -> "Edit":
        return cls(cost, node.start_byte, node.end_byte, text.encode(errors="surrogateescape"))

    def applied_to(self, content: bytes, start: int = 0, end: int | None = None) -> bytes:
        """Returns the edited content, or a part of it that holds the edit."""
        return content[start : self.start] + self.text + content[self.end : end]


class SourceFile:
    def __init__(self, grammar: Grammar, content: bytes, words: Collection[str] = ()) -> None:
        """`words` occur in inputs and answers, so a literal may have been meant as one of them."""
        self.grammar, self.content, self.words = grammar, content, words
        self.root = parse(grammar, content)

    @cached_property
    def nodes(self) -> list[Node]:
        """Those that may be edited."""
        nodes, skipped_until = [], 0
        for node in walk(self.root):
            if is_docstring(node) or (node.is_named and any(word in node.type for word in _NEVER_EDITED)):
                skipped_until = max(skipped_until, node.end_byte)
            if node.start_byte >= skipped_until:
                nodes.append(node)
        return nodes

    @cached_property
    def needed_targets(self) -> list[Node]:
        """The targets and the `=` of the assignments without which it may not compile."""
        if not self.grammar.unassigned:
            return []
        query = Query(language_of(self.grammar), self.grammar.unassigned)
        names = {node.text for node in QueryCursor(query).captures(self.root).get("name", ())}
        assignments = (node.children[:2] for node in self.nodes if node.type == "assignment_expression")
        return [
            part for parts in assignments if parts[0].text in names and parts[1].type == "=" for part in parts
        ]

    def swapped(self, first: Node, second: Node, cost: float) -> Edit:
        bounds = (first.start_byte, first.end_byte, second.start_byte, second.end_byte)
        one, between, other = (self.content[start:end] for start, end in pairwise(bounds))
        return Edit(cost, first.start_byte, second.end_byte, other + between + one)

    def line_start(self, at: int) -> int:
        return self.content.rfind(b"\n", 0, at) + 1

    def line_end(self, at: int) -> int:
        """It is after the line break."""
        return self.content.find(b"\n", at) + 1 or len(self.content)

    def has_own_lines(self, node: Node) -> bool:
        """Whether no other code stands beside it."""
        before = self.content[self.line_start(node.start_byte) : node.start_byte]
        after = self.content[node.end_byte : self.line_end(node.end_byte)].strip()
        return not before.strip() and (not after or after.startswith((b"#", b"//")))

    def indent_at(self, at: int) -> bytes:
        line = self.content[self.line_start(at) : at]
        return line[: len(line) - len(line.lstrip())]
