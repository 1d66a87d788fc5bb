"""Finds the functions that a source defines, and the classes and modules that hold them."""

from functools import cache
from typing import NamedTuple

from tree_sitter import Node, Query, QueryCursor

from mazefuzz.runner.syntax.grammar import Grammar, ancestors, language_of, operands, parse, text_of, walk

_WITHOUT_A_BODY = ("declaration", "field_declaration")


class Scope(NamedTuple):
    kind: str
    name: str
    modifiers: frozenset[str] = frozenset()


class Definition(NamedTuple):
    name: str
    parameters: int
    scopes: list[Scope]
    """The outermost comes first."""
    modifiers: frozenset[str]
    node: Node
    """That of its name."""


def parse_text(grammar: Grammar, source: str) -> Node:
    return parse(grammar, source.encode(errors="surrogateescape"))


def definitions(grammar: Grammar, source: str) -> list[Definition]:
    found = []
    for _, captured in QueryCursor(_query(grammar)).matches(parse_text(grammar, source)):
        (name,), (parameters,) = captured["name"], captured["parameters"]
        above = list(ancestors(name))
        holders = (node.type for node in above if node.type in (*_WITHOUT_A_BODY, "function_definition"))
        if next(holders, "") in _WITHOUT_A_BODY:
            continue
        scopes = [_scope(grammar, node) for node in reversed(above) if node.type in grammar.scopes]
        scopes += [Scope("owner", text_of(owner)) for owner in captured.get("owner", ())]
        found.append(Definition(text_of(name), _count(parameters), scopes, _modifiers(above[0]), name))
    return sorted(found, key=lambda each: each.node.start_byte)


def top_level_scopes(grammar: Grammar, source: str) -> list[Scope]:
    return [
        _scope(grammar, node) for node in parse_text(grammar, source).children if node.type in grammar.scopes
    ]


def package_of(grammar: Grammar, source: str) -> Node | None:
    return next((node for node in parse_text(grammar, source).children if node.type == grammar.package), None)


def without_comments(grammar: Grammar, source: str) -> str:
    return replaced(
        source, {node: " " for node in walk(parse_text(grammar, source)) if node.type.endswith("comment")}
    )


def replaced(source: str, changes: dict[Node, str]) -> str:
    """A node inside another that changes is left out."""
    content, parts, done = source.encode(errors="surrogateescape"), [], 0
    for node in sorted(changes, key=lambda node: node.start_byte):
        if node.start_byte >= done:
            parts += [content[done : node.start_byte], changes[node].encode()]
            done = node.end_byte
    return b"".join([*parts, content[done:]]).decode(errors="surrogateescape")


@cache
def _query(grammar: Grammar) -> Query:
    return Query(language_of(grammar), grammar.definitions)


def _scope(grammar: Grammar, node: Node) -> Scope:
    name = node.child_by_field_name("name") or node.child_by_field_name("type")
    return Scope(grammar.scopes[node.type], text_of(name), _modifiers(node))


def _modifiers(node: Node) -> frozenset[str]:
    listed = [word for child in node.children if child.type == "modifiers" for word in child.children]
    return frozenset(word.type for word in (*node.children, *listed))


def _count(parameters: Node) -> int:
    """An arrow function may have one bare name. In Go, several names may share a type."""
    listed = [
        each for each in operands(parameters) if each.type != "self_parameter" and text_of(each) != "self"
    ]
    # Kotlin has a default value beside its parameter.
    listed = [each for each in listed if not (each.prev_sibling and each.prev_sibling.type == "=")]
    names = sum(len(each.children_by_field_name("name")) or 1 for each in listed)
    return 1 if parameters.type == "identifier" else names
