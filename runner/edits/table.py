"""Every kind of edit."""

import re

from mazefuzz.runner.edits import expressions, statements, tokens
from mazefuzz.runner.edits.edit import Edit, SourceFile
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
_LARGEST_SOURCE = 50_000
_HARMFUL = re.compile(
    rb"rmtree|unlink|rmdir|rmSync|os\.[Rr]emove|remove_(file|dir)|filesystem|Files\.delete|subprocess|child_process"
    rb"|ProcessBuilder|getRuntime\(\)\.exec|os/exec|process::Command|\bsystem\((?![\"'](pause|cls|clear)[\"'])|popen"
    rb"|\.delete\(\)|\.rm\(|(?<![\w.>])remove\(\"|\bexec[lv]p?e?\("
)


def why_not_editable(content: bytes) -> str:
    """Returns "" if the source may be edited."""
    if len(content) > _LARGEST_SOURCE:
        return f"it has more than {_LARGEST_SOURCE // 1000} kB"
    if b"\0" in content:
        return "it is in UTF-16 or UTF-32, which git cannot patch. Save it as UTF-8"
    if harmful := _HARMFUL.search(content):
        line = content.count(b"\n", 0, harmful.start()) + 1
        return f"line {line} may delete files or start programs, so an edit could do harm"
    return ""


def edits_of(source: SourceFile) -> list[Edit]:
    """The cheapest come first, and no two are the same."""
    distinct: dict[tuple[int, int, bytes], Edit] = {}
    for edit in sorted(edit for kind in KINDS for edit in kind(source)):
        if edit.text != source.content[edit.start : edit.end]:
            distinct.setdefault(edit[1:], edit)
    return list(distinct.values())
