"""Edits a bare solution so that it compiles inside its driver. Every edit keeps each line's number."""

import re

from mazefuzz.runner.syntax.definitions import definitions, package_of, parse_text, replaced
from mazefuzz.runner.syntax.grammar import Grammar, text_of, walk

_GO_LIBRARIES = {
    "bytes": "Equal",
    "cmp": "Less[int]",
    "container/heap": "Init",
    "container/list": "New",
    "fmt": "Sprint",
    "maps": "Clone[map[int]int]",
    "math": "Abs",
    "math/bits": "Len",
    "slices": "Clone[[]int]",
    "sort": "Ints",
    "strconv": "Itoa",
    "strings": "Fields",
    "unicode": "IsUpper",
}
"""The packages that LeetCode imports by itself. Go rejects unused imports, so each has a member to use."""


def unchanged(_: Grammar, source: str) -> str:
    return source


def without_package(grammar: Grammar, source: str) -> str:
    package = package_of(grammar, source)
    return replaced(source, {package: "\n" * text_of(package).count("\n")}) if package else source


def without_main(grammar: Grammar, source: str) -> str:
    """Renames the source's own main function, where authors keep their tests."""
    mains = [each for each in definitions(grammar, source) if each.name == "main" and not each.scopes]
    return replaced(source, {main.node: "own_main" for main in mains})


def in_kotlin(grammar: Grammar, source: str) -> str:
    return without_main(grammar, without_package(grammar, source))


def in_go(grammar: Grammar, source: str) -> str:
    """Imports the packages that the source uses without importing them."""
    imports, uses = "", ""
    for path, member in _GO_LIBRARIES.items():
        name = path.rpartition("/")[2]
        is_taken = f'"{path}"' in source or re.search(rf"(?m)^(?:func|type|var|const) {name}\b", source)
        if re.search(rf"\b{name}\.[A-Z]", source) and not is_taken:
            imports += f'import "{path}"; '
            uses += f"\nvar _ = {name}.{member}"
    return imports + without_main(grammar, without_package(grammar, source)) + uses


def in_rust(grammar: Grammar, source: str) -> str:
    source = re.sub(r"use\s+(?:crate|super)::(?:\w+::)*Solution\s*;", "", without_main(grammar, source))
    structs = (node for node in walk(parse_text(grammar, source)) if node.type == "struct_item")
    is_declared = any(text_of(node.child_by_field_name("name")) == "Solution" for node in structs)
    return source if is_declared else source + "\nstruct Solution;"
