"""An Edit as the user sees it: whole lines before and after, and a patch."""

import os
from difflib import diff_bytes, unified_diff
from io import BytesIO
from pathlib import Path

from mazefuzz.fuzz.result import Fix
from mazefuzz.maze.system.files import as_text
from mazefuzz.runner.edits.edit import Edit, SourceFile


def on_whole_lines(source: SourceFile, edit: Edit) -> Edit:
    """The same edit, widened to its lines. A line that it leaves blank is removed."""
    start, end = source.line_start(edit.start), source.line_end(max(edit.start, edit.end - 1))
    text = edit.applied_to(source.content, start, end)
    return Edit(edit.cost, start, end, text if text.strip() else b"")


def patch_folder(file: Path) -> Path:
    """Where the patch must be applied. `git apply` refuses links, and files outside its folder."""
    here, real = Path.cwd().resolve(), file.resolve()
    return here if real.is_relative_to(here) else real.parent


def fix_of(source: SourceFile, edit: Edit, file: Path, passed: int) -> Fix:
    content = source.content
    before, after = (
        as_text(text).replace("\r\n", "\n").removesuffix("\n")
        for text in (content[edit.start : edit.end], edit.text)
    )
    # Unlike `splitlines`, this splits as git does: only at a line feed.
    old, new = (BytesIO(text).readlines() for text in (content, edit.applied_to(content)))
    name = os.fsencode(file.resolve().relative_to(patch_folder(file)))
    lines = diff_bytes(unified_diff, old, new, b"a/" + name, b"b/" + name)
    patch = b"".join(
        line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines
    )
    return Fix(
        file=os.path.relpath(file),
        line=content.count(b"\n", 0, edit.start) + 1,
        before=before,
        after=after,
        passed=passed,
        patch=patch,
    )
