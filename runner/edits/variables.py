"""Edits that put one variable in place of a similar one."""

from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache
from itertools import combinations

from tree_sitter import Node

from mazefuzz.runner.edits.edit import Edit, SourceFile
from mazefuzz.runner.syntax.grammar import text_of
from mazefuzz.runner.syntax.variables import Variables

_MOST_REPLACEMENTS, _MOST_EXCHANGED = 10, 8
_NEAR_LINES = 3
_LEAST_LIKENESS_EXCHANGED = 0.45


def like_variables(source: SourceFile) -> Iterator[Edit]:
    """Two variables are alike if they are used in the same ways, have similar names, and stand close."""
    variables = Variables(source.grammar, source.nodes)
    roles, rows = defaultdict[str, set[str]](set), defaultdict[str, set[int]](set)
    on_line: dict[int, list[Node]] = defaultdict(list)
    for node in variables.uses:
        roles[text_of(node)] |= {
            _rough_role(node),
            f"{_rough_role(node)} in {node.parent and node.parent.type}",
        }
        rows[text_of(node)].add(node.start_point.row)
        on_line[node.start_point.row].append(node)

    @cache
    def likeness(one: str, other: str) -> float:
        shared = len(roles[one] & roles[other]) / len(roles[one] | roles[other])
        return 0.7 * shared + 0.3 * SequenceMatcher(None, one, other).ratio()

    def cost(node: Node, other: str) -> float:
        row = node.start_point.row
        is_near = any(row + distance in rows[other] for distance in range(-_NEAR_LINES, _NEAR_LINES + 1))
        return (
            2.4 - likeness(text_of(node), other) - 0.25 * is_near - 0.25 * (_rough_role(node) in roles[other])
        )

    for node in variables.uses:
        others = variables.visible_at(node) - {text_of(node)}
        yield from sorted(Edit.of(node, other, cost(node, other)) for other in others)[:_MOST_REPLACEMENTS]
    for nodes in on_line.values():
        for one, other in combinations(list(dict.fromkeys(map(text_of, nodes)))[:_MOST_EXCHANGED], 2):
            names = {one: other, other: one}
            changed = [node for node in nodes if text_of(node) in names]
            if likeness(one, other) >= _LEAST_LIKENESS_EXCHANGED and all(
                names[text_of(node)] in variables.visible_at(node) for node in changed
            ):
                yield _exchanged(source, changed, names)


def _exchanged(source: SourceFile, changed: list[Node], names: dict[str, str]) -> Edit:
    """Exchanges two variables all through a line."""
    text, done = b"", changed[0].start_byte
    for node in changed:
        text += source.content[done : node.start_byte] + names[text_of(node)].encode(errors="surrogateescape")
        done = node.end_byte
    return Edit(2.0, changed[0].start_byte, done, text)


def _rough_role(node: Node) -> str:
    return "container" if text_of(node.next_sibling).startswith(("[", ".")) else "value"
