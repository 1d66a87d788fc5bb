"""The table of grammars, and parsing with it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec
from tree_sitter import Language, Node, Parser

from mazefuzz.maze.problem_file.loader import read_toml

LOGICAL = ("&&", "||", "and", "or")
_MACRO = re.compile(rb"#\s*define\s+(\w{2,})\([^()]*\)[\s\\]*(\w+)")


class Grammar(msgspec.Struct, forbid_unknown_fields=True, eq=False):
    """One table of grammars.toml. Unless it has `statements`, the language's sources are not edited."""

    module: str
    definitions: str
    """A query for each function's `name`, its `parameters`, and any `owner` before the name."""
    entry: str = "language"
    scopes: dict[str, str] = {}
    """The nodes that may hold a function, each with its kind."""
    package: str = ""
    needs_line_before_brace: bool = False
    """Its parser does not accept a class that ends on the line of its last member."""
    has_macros: bool = False

    functions: list[str] = []
    indents: bool = False
    operators: Sequence[Sequence[str]] = (("+", "-", "*", "/", "%"), ("&&", "||"), ("&", "|", "^"))
    words: list[list[str]] = []
    """Each operator or word may be mistaken for another in its list."""
    wider_types: dict[str, str] = {}
    long_one: str = ""
    negation: str = "!{}"
    equality: str = ""
    """How objects are compared, if `==` does not compare their values."""

    # The rest is for building many edits into one program. See runner/edits/schema.py.
    statements: list[str] = []
    """The nodes that can be replaced by a choice between statements."""
    slots: list[str] = []
    """Each `parent.field` can be replaced by a choice between expressions."""
    has_static_globals: bool = False
    """Outside a function, no choice can be made."""
    unassigned: str = ""
    """A query for each `name` that the compiler must see assigned before it is used."""
    choose_expression: Sequence[str] = ("({test} ? ({text}) :\n", "{test} ? ({text}) :\n", "({text})\n)")
    choose_statement: Sequence[str] = (
        "{ if ({test}) { {text}\n",
        "} else if ({test}) { {text}\n",
        "} else { {text}\n} }",
    )
    """The first, each further and the last branch. `{original}` is the host as the user wrote it."""
    empty_statement: str = ""
    selector: str = "mf_edit"
    before: str = ""
    after: str = ""
    in_a_module: str = ""
    """These three define the selector: at the start, at the end, and at the end of an ES module."""
    flags: list[str] = []
    """They make the compiler list every error, and start quickly."""
    most_bytes: int = 90_000


@cache
def _grammars() -> dict[str, Grammar]:
    tables: dict[str, Any] = read_toml(Path(__file__).parent / "grammars.toml")
    return {
        name: msgspec.convert(tables.get(table.pop("like", ""), {}) | table, Grammar)
        for name, table in tables.items()
    }


def grammar_for(driver: str) -> Grammar | None:
    """A language names its driver, and so does a user's language that is `like` it."""
    return _grammars().get(driver.rpartition(".")[2])


@cache
def language_of(grammar: Grammar) -> Language:
    return Language(getattr(import_module(grammar.module), grammar.entry)())


@lru_cache(maxsize=4)
def parse(grammar: Grammar, source: bytes) -> Node:
    if grammar.needs_line_before_brace:
        source = source.replace(b" }", b"\n}")
    if grammar.has_macros:
        source = _without_loop_macros(source)
    return Parser(language_of(grammar)).parse(source).root_node


def _without_loop_macros(source: bytes) -> bytes:
    """A parser cannot read `rep(i, n) f(i);`, so it gets `if (i, n) f(i);`, which has the same length."""
    loops = [b"for"]
    for name, first_word in _MACRO.findall(source):
        if first_word in loops:
            loops.append(name)
            source = re.sub(rb"(?<!define )\b%s(?=\s*\()" % name, b"if".ljust(len(name)), source)
    return source


def walk(root: Node) -> Iterator[Node]:
    """Yields the node and all below it, in the order of the text."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.children)


def ancestors(node: Node) -> Iterator[Node]:
    while node.parent is not None:
        yield (node := node.parent)


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="surrogateescape") if node else ""


def field_of(node: Node) -> str:
    """The name of the field that it fills in its parent, or ""."""
    parent = node.parent
    return (parent.field_name_for_child(parent.children.index(node)) or "") if parent else ""


def operands(node: Node) -> list[Node]:
    return [child for child in node.named_children if "comment" not in child.type]


def is_docstring(node: Node) -> bool:
    return node.type == "expression_statement" and node.children[0].type == "string"
