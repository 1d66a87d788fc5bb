"""Where variables are declared and used. It is a close guess, which needs no types."""

from collections.abc import Sequence
from typing import NamedTuple

from tree_sitter import Node

from mazefuzz.runner.syntax.grammar import Grammar, ancestors, field_of, text_of

_WRAPPERS = (
    "pattern",
    "pattern_list",
    "expression_list",
    "array_declarator",
    "pointer_declarator",
    "reference_declarator",
    "binding_declarator",
)
_NAME_HOLDERS = (
    "variable_declarator",
    "parameter",
    "parameter_declaration",
    "enhanced_for_statement",
    "_spec",
    "enumerator",
    "preproc_def",
    "_item",
)
_ASSIGNMENTS = (
    "assignment",
    "for_statement",
    "for_in_clause",
    "for_in_statement",
    "short_var_declaration",
    "range_clause",
)
_BLOCKS = (
    "block",
    "compound_statement",
    "for_statement",
    "for_in_statement",
    "for_range_loop",
    "if_statement",
    "for_expression",
    "lambda_expression",
    "arrow_function",
    "closure_expression",
    "class_body",
    "field_declaration_list",
)
_DECLARATORS = ("variable_declarator", "init_declarator", "var_declaration", "let_declaration")
_NOT_USES = ("function", "name", "attribute", "field", "macro")


class _Declaration(NamedTuple):
    name: str
    start: int
    end: int
    """The bytes in which it is visible."""


class Variables:
    def __init__(self, grammar: Grammar, nodes: Sequence[Node]) -> None:
        self._grammar = grammar
        names = [node for node in nodes if node.type in ("identifier", "field_identifier")]
        declaring = {node for node in names if _declares(node)}
        self._declarations = [_declaration(grammar, node) for node in declaring]
        declared = {each.name for each in self._declarations}
        # Where an assignment declares, its target may be the wrong variable too.
        self.uses = [
            node
            for node in names
            if text_of(node) in declared and field_of(node) not in _NOT_USES
            if node not in declaring or (node.parent and node.parent.type == "assignment")
        ]

    def visible_at(self, node: Node) -> set[str]:
        """The names that may stand in its place."""
        visible = [each for each in self._declarations if each.start <= node.start_byte < each.end]
        is_target = node.parent and node.parent.type.endswith("assignment") and field_of(node) == "left"
        if self._grammar.indents and is_target:
            # Assigning an outer variable would make it local in the whole function.
            scope = _scope(self._grammar, node)
            visible = [each for each in visible if each.start == scope.start_byte]
        return {each.name for each in visible}


def _declares(node: Node) -> bool:
    while node.parent and node.parent.type.endswith(_WRAPPERS) and field_of(node) not in ("size", "type"):
        node = node.parent
    holder, field = node.parent.type if node.parent else "", field_of(node)
    if holder.startswith("function_"):
        return False
    if holder == "comma_expression":  # It is the first argument of a loop macro. See `parse`.
        _, brackets, *_ = ancestors(node)
        return field == "left" and field_of(brackets) == "condition"
    if field == "name":
        return holder.endswith(_NAME_HOLDERS)
    is_parameter = holder.endswith(("parameters", "typed_parameter")) or field in ("parameter", "parameters")
    return is_parameter or field in ("declarator", "pattern") or (field == "left" and holder in _ASSIGNMENTS)


def _scope(grammar: Grammar, node: Node) -> Node:
    above = list(ancestors(node))
    holders = tuple(grammar.functions) if grammar.indents else (*grammar.functions, *_BLOCKS)
    return next((each for each in above if each.type.endswith(holders)), above[-1])


def _declaration(grammar: Grammar, node: Node) -> _Declaration:
    above, scope = list(ancestors(node)), _scope(grammar, node)
    is_local = any(each.type in grammar.functions for each in above) and not grammar.indents
    declarator = next((each for each in above[:3] if each.type.endswith(_DECLARATORS)), node)
    return _Declaration(text_of(node), declarator.end_byte if is_local else scope.start_byte, scope.end_byte)
