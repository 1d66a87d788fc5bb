"""Edits that drop or move a whole statement."""

from collections.abc import Iterator
from itertools import pairwise

from tree_sitter import Node

from mazefuzz.runner.edits.edit import Edit, SourceFile
from mazefuzz.runner.syntax.grammar import field_of, operands

_BLOCKS = ("block", "module", "program", "compound_statement", "statement_block", "statement_list")


def dropped_statements(source: SourceFile) -> Iterator[Edit]:
    for block in _blocks(source):
        statements = operands(block)
        for node in filter(lambda node: _is_short(source, node), statements):
            is_the_whole_block = len(statements) == 1
            yield Edit.of(node, source.grammar.empty_statement if is_the_whole_block else "", 2.0)


def swapped_statements(source: SourceFile) -> Iterator[Edit]:
    for block in _blocks(source):
        for first, second in pairwise(operands(block)):
            if _is_short(source, first) and _is_short(source, second):
                yield source.swapped(first, second, 2.3)


def reindented_statements(source: SourceFile) -> Iterator[Edit]:
    """Moves the last statement of a block out of it, or the next statement into it."""
    for block in _blocks(source) if source.grammar.indents else ():
        statements, owner = operands(block), block.parent
        if owner is None or not statements or not source.has_own_lines(statements[-1]):
            continue
        inside, outside = (source.indent_at(node.start_byte) for node in (statements[-1], owner))
        if len(statements) > 1 and field_of(block) and block == owner.children[-1]:
            yield from _with_indent(source, statements[-1], outside)
        if block == owner.children[-1] and owner.next_named_sibling:
            yield from _with_indent(source, owner.next_named_sibling, inside)


def _with_indent(source: SourceFile, node: Node, indent: bytes) -> Iterator[Edit]:
    if _is_short(source, node) and source.has_own_lines(node):
        yield Edit(1.8, source.line_start(node.start_byte), node.start_byte, indent)


def _blocks(source: SourceFile) -> list[Node]:
    return [node for node in source.nodes if node.type in _BLOCKS]


def _is_short(source: SourceFile, node: Node) -> bool:
    """Whether it is a statement on one line."""
    is_statement = node.type in source.grammar.statements or node.type == "if_statement"
    return is_statement and node.start_point.row == node.end_point.row
