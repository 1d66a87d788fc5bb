"""Edits of one token: an operator, a word, a number or a literal."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from tree_sitter import Node

from mazefuzz.runner.edits.edit import Edit, SourceFile
from mazefuzz.runner.syntax.grammar import text_of

# The likeliest replacement comes first.
_OPERATORS = {
    "<": ["<=", ">", ">=", "!=", "=="],
    "<=": ["<", ">=", ">", "==", "!="],
    ">": [">=", "<", "<=", "!=", "=="],
    ">=": [">", "<=", "<", "==", "!="],
    "==": ["!=", "<=", ">=", "<", ">"],
    "!=": ["==", "<", ">", "<=", ">="],
    "===": ["!==", "<=", ">="],
    "!==": ["===", "<", ">"],
    "<<": [">>"],
    ">>": ["<<"],
    "++": ["--"],
    "--": ["++"],
    "=": ["+=", "|="],
    "+=": ["-=", "=", "*="],
    "-=": ["+=", "="],
    "*=": ["+=", "="],
    "|=": ["=", "^=", "&="],
    "^=": ["|="],
    "&=": ["|="],
}
_WORDS = [["min", "max"], ["break", "continue"]]
_NUMBERS = (
    "integer",
    "number",
    "number_literal",
    "decimal_integer_literal",
    "int_literal",
    "integer_literal",
)
_CHARACTERS = ("char_literal", "character_literal", "rune_literal")
_LITERALS = ("string", "string_literal", "interpreted_string_literal", *_CHARACTERS)
_SHORT_LITERAL = re.compile(r"""(b?)(['"])([^'"\\/{}%]{0,12})\2""")
_HOLDS_OPERATORS = re.compile("expression|operator|assignment|_statement")
_FEW_LITERALS, _LARGE = 8, 50
_SEVERAL_TARGETS = ("pattern_list", "tuple_pattern", "list_pattern", "array_pattern")
_LONGEST_SYMBOL = 1


def operators(source: SourceFile) -> Iterator[Edit]:
    for node in source.nodes:
        parent = node.parent
        if node.is_named or parent is None or not _HOLDS_OPERATORS.search(parent.type):
            continue
        others = [*_OPERATORS.get(node.type, ()), *_others(node.type, source.grammar.operators)]
        if node.type == "=" and parent.children[0].type in _SEVERAL_TARGETS:
            continue
        if node in (parent.children[0], parent.children[-1]) and node.type not in ("++", "--"):
            continue  # It is a sign or a pointer.
        for rank, other in enumerate(others):
            yield Edit.of(node, other, 1 + rank / 10 + (node.type == "="))
        is_lone_comparison = (
            node.type == "==" and parent.parent and parent.parent.type == "expression_statement"
        )
        if is_lone_comparison:
            yield Edit.of(node, "=", 0.5)


def words(source: SourceFile) -> Iterator[Edit]:
    grammar = source.grammar
    for node in source.nodes:
        parent = node.parent
        if (node.children and node.is_named) or parent is None or not parent.is_named:
            continue
        text = text_of(node)
        if not parent.type.startswith("for_"):  # There, `in` is no operator.
            for other in _others(text, [*_WORDS, *grammar.words]):
                yield Edit.of(node, other, 1.1)
        if text in grammar.wider_types and ("type" in node.type or "type" in parent.type):
            yield Edit.of(node, grammar.wider_types[text], 1.4)


def numbers(source: SourceFile) -> Iterator[Edit]:
    found = [(node, value) for node in source.nodes if (value := number_in(node)) is not None]
    common = [value for value, _ in Counter(value for _, value in found).most_common(_FEW_LITERALS)]
    for node, value in found:
        is_negated = node.prev_sibling and node.prev_sibling.type == "-"
        costs = dict.fromkeys(common, 1.9) | {0: 1.3, 1: 1.3, -value: 1.4, value - 1: 1.1, value + 1: 1.1}
        if value >= _LARGE:
            costs |= {value * 2: 1.15, value * 10: 1.2, value * 1000: 1.3, 10**9: 1.35}
        for other, cost in costs.items():
            if other != value and not (other < 0 and is_negated):
                yield Edit.of(node, str(other), cost)


def number_in(node: Node) -> int | None:
    is_whole = node.type in _NUMBERS and re.fullmatch(r"-?(0|[1-9][0-9]{0,18})", text_of(node))
    return int(text_of(node)) if is_whole else None


def literals(source: SourceFile) -> Iterator[Edit]:
    """A symbol is replaced by another symbol, and a word by another word."""
    found = [
        (node, match)
        for node in source.nodes
        if node.type in _LITERALS and (match := _SHORT_LITERAL.fullmatch(text_of(node)))
    ]
    known = [
        word
        for word in (*source.words, *(match[3] for _, match in found), "", " ")
        if _SHORT_LITERAL.fullmatch(f"'{word}'")
    ]
    for node, match in found:
        prefix, quote, old = match.groups()
        is_symbol = len(old) <= _LONGEST_SYMBOL
        alike = [
            word
            for word in dict.fromkeys(known)
            if word != old and (len(word) <= _LONGEST_SYMBOL) == is_symbol
        ]
        if node.type in _CHARACTERS:
            alike = [word for word in alike if word]
        alike.sort(key=lambda word: -SequenceMatcher(None, old.lower(), word.lower()).ratio())
        for rank, word in enumerate(alike[: 2 * _FEW_LITERALS]):
            yield Edit.of(node, f"{prefix}{quote}{word}{quote}", 1.2 + rank / 20)


def _others(token: str, families: Sequence[Sequence[str]]) -> list[str]:
    return [other for family in families if token in family for other in family if other != token]
