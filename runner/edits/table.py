"""Every kind of edit."""

import re

from mazefuzz.runner.edits import expressions, statements, tokens
from mazefuzz.runner.edits.edit import Edit, Source
from mazefuzz.runner.edits.variables import like_variables

KINDS = (
    tokens.operators,
    tokens.words,
    tokens.numbers,
    tokens.literals,
    like_variables,
    expressions.plus_or_minus_one,
    expressions.dropped_operands,
    expressions.negations,
    expressions.swaps,
    expressions.moduli,
    expressions.wider_operations,
    statements.dropped_statements,
    statements.swapped_statements,
    statements.reindented_statements,
)
LARGEST_SOURCE = 50_000
_HARMFUL = re.compile(
    rb"rmtree|unlink|rmdir|rmSync|os\.[Rr]emove|remove_(file|dir)|filesystem|Files\.delete|subprocess|child_process"
    rb"|ProcessBuilder|getRuntime\(\)\.exec|os/exec|process::Command|\bsystem\((?!\"pause)|popen"
)


def is_editable(content: bytes) -> bool:
    """An edit of a program that deletes files or starts others could do harm."""
    return len(content) <= LARGEST_SOURCE and not _HARMFUL.search(content)


def edits_of(source: Source) -> list[Edit]:
    """The cheapest come first, and no two are the same."""
    distinct: dict[tuple[int, int, bytes], Edit] = {}
    for edit in sorted(edit for kind in KINDS for edit in kind(source)):
        if edit.text != source.content[edit.start : edit.end]:
            distinct.setdefault(edit[1:], edit)
    return list(distinct.values())
