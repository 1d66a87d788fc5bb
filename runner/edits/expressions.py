"""Edits that add, drop or swap a part of an expression."""

from collections.abc import Iterator
from itertools import combinations

from tree_sitter import Node

from mazefuzz.runner.edits.edit import Edit, SourceFile
from mazefuzz.runner.edits.tokens import number_in
from mazefuzz.runner.syntax.grammar import LOGICAL, field_of, operands, text_of

_BINARY = ("binary_expression", "binary_operator", "boolean_operator", "comparison_operator")
_UNARY = ("unary_expression", "unary_operator", "not_operator")
_INDEXED = ("subscript", "subscript_expression", "array_access", "index_expression")
_CALLS = ("call", "call_expression", "method_invocation")
_LISTS = (
    "argument_list",
    "arguments",
    "tuple",
    "expression_list",
    "pattern_list",
    "initializer_list",
    "tuple_expression",
    "array",
    "list",
    "array_expression",
    "array_initializer",
    "literal_value",
)
_VALUES = (
    "identifier",
    *_BINARY,
    *_INDEXED,
    *_CALLS,
    "attribute",
    "field_expression",
    "field_access",
    "member_expression",
    "selector_expression",
)
_HOLDERS_OF_VALUES = (
    *_LISTS,
    "subscript_argument_list",
    "literal_element",
    "comma_expression",
    "return_statement",
    "slice",
    "dimensions_expr",
    "range_expression",
)
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=", "===", "!==")
_ARITHMETIC = ("+", "-", "*", "/", "//", "%")
_NOT_COMMUTATIVE = ("-", "/", "//", "%", "<<")
_TAKE_NO_NUMBER = ("len", "sorted", "enumerate", "zip", "list", "set", "deque", "map", "sum", "new", "make")
_MOST_SWAPPED = 5


def plus_or_minus_one(source: SourceFile) -> Iterator[Edit]:
    for node in source.nodes:
        is_number = node.type in _VALUES and _operator(node) in ("", *_ARITHMETIC)
        has_a_constant = _operator(node) in ("+", "-") and number_in(operands(node)[-1]) is not None
        if is_number and not has_a_constant and _is_a_whole_value(node):
            for sign in "+-":
                yield Edit.of(node, f"{text_of(node)} {sign} 1", 1.6)


def dropped_operands(source: SourceFile) -> Iterator[Edit]:
    for node in source.nodes:
        parts = operands(node)
        if node.type in _BINARY and len(parts) == 2 and _operator(node) not in _COMPARISONS:
            for kept, dropped in (parts, parts[::-1]):
                yield Edit.of(node, text_of(kept), 1.05 if number_in(dropped) == 1 else 2.1)
        elif node.type in _UNARY and parts:
            yield Edit.of(node, text_of(parts[0]), 1.2)


def negations(source: SourceFile) -> Iterator[Edit]:
    for node in source.nodes:
        if node.type in _VALUES and node.type not in _BINARY and _is_a_condition(node):
            yield Edit.of(node, source.grammar.negation.format(text_of(node)), 1.3)


def swaps(source: SourceFile) -> Iterator[Edit]:
    """Of two arguments, of two indices, and of the sides of an operator."""
    for node in source.nodes:
        parts = operands(node)
        is_short_list = node.type in _LISTS and len(parts) <= _MOST_SWAPPED
        if is_short_list or _operator(node) in _NOT_COMMUTATIVE:
            yield from (source.swapped(first, second, 1.55) for first, second in combinations(parts, 2))
        elif node.type in _INDEXED and len(parts) == 2 and parts[0].type in _INDEXED:
            yield source.swapped(operands(parts[0])[-1], parts[1], 1.55)


def moduli(source: SourceFile) -> Iterator[Edit]:
    """Takes an assigned, returned or printed value modulo a number that the source already uses so."""
    uses = [node for node in source.nodes if node.type in ("%", "%=") and node.next_named_sibling]
    names = [text_of(node.next_named_sibling) for node in uses]
    names += [
        text_of(node) for node in source.nodes if node.type == "identifier" and text_of(node).lower() == "mod"
    ]
    for node in source.nodes:
        is_sum_or_product = _operator(node) in ("+", "-", "*")
        if (is_sum_or_product or node.type in ("identifier", *_INDEXED)) and _is_a_whole_value(node):
            value = f"({text_of(node)})" if is_sum_or_product else text_of(node)
            for modulus in list(dict.fromkeys(names))[:3]:
                yield Edit.of(node, f"{value} % {modulus}", 1.9 if is_sum_or_product else 2.2)


def wider_operations(source: SourceFile) -> Iterator[Edit]:
    """Multiplies in 64 bits, and compares objects by their values."""
    grammar = source.grammar
    for node in source.nodes:
        operator, parts = _operator(node), [text_of(part) for part in operands(node)]
        has_no_literal = all(part.type in _VALUES for part in operands(node))
        if grammar.long_one and operator == "*":
            yield Edit.of(node, f"{grammar.long_one} * {text_of(node)}", 1.5)
        elif grammar.long_one and operator == "<<" and parts[0] == "1":
            yield Edit.of(operands(node)[0], grammar.long_one, 1.2)
        elif grammar.equality and operator in ("==", "!=") and has_no_literal:
            equal = grammar.equality.format(*parts)
            yield Edit.of(node, equal if operator == "==" else grammar.negation.format(equal), 1.05)


def _operator(node: Node) -> str:
    if node.type not in _BINARY:
        return ""
    return next((child.type for child in node.children if not child.is_named), "")


def _is_a_whole_value(node: Node) -> bool:
    """Whether `+ 1` may follow it without brackets: it is an index, an argument, or a side of `=` or `<`."""
    parent, field = node.parent, field_of(node)
    if parent is None or field in ("function", "name", "object", "array"):
        return False
    if parent.type in _INDEXED:
        return node != parent.children[0]
    call = parent.parent if field_of(parent) == "arguments" else None
    if call and text_of(call.children[0]) in _TAKE_NO_NUMBER:
        return False
    is_assigned = "assignment" in parent.type and field == "right"
    is_initial = parent.type.endswith(("declarator", "let_declaration")) and field == "value"
    is_target = parent.type == "pattern_list" or field_of(parent) == "left"
    is_held = parent.type in _HOLDERS_OF_VALUES and not is_target
    return is_assigned or is_initial or is_held or _operator(parent) in _COMPARISONS


def _is_a_condition(node: Node) -> bool:
    parent = node.parent
    if parent is None:
        return False
    is_in_brackets = parent.type in ("parenthesized_expression", "condition_clause")
    return field_of(parent if is_in_brackets else node) == "condition" or _operator(parent) in LOGICAL
