"""Builds schemas, and switches a built one from one edit to the next."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from mazefuzz.fuzz.repair.copies import Copies
from mazefuzz.inputs.errors import InputError
from mazefuzz.runner.build.compilation import CompileError
from mazefuzz.runner.edits.edit import Edit, SourceFile
from mazefuzz.runner.edits.schema import Host, Place, Schema
from mazefuzz.runner.program import Program

_MOST_BUILDS = 6
_ENDLESS_FUEL = 10**15
_ES_MODULE = re.compile(rb"(?m)^(import|export)\s")

Variants = dict[Host, list[Edit]]


class BuiltSchema(NamedTuple):
    program: Program
    numbers: dict[Host, int]
    selection: Path

    def select(self, host: Host | None = None, variant: int = 0, fuel: int = _ENDLESS_FUEL) -> None:
        """Chooses what the program runs from now on. With no host, that is the unedited source."""
        _write_selection(self.selection, self.numbers[host] if host else 0, variant, fuel)


class SchemaBuilder:
    def __init__(self, source: SourceFile, copies: Copies, is_late: Callable[[], bool]) -> None:
        self._source, self._copies, self._is_late = source, copies, is_late
        self._is_module = copies.file.suffix == ".mjs" or bool(_ES_MODULE.search(source.content))
        self._selection = copies.scratch / "selection"

    @contextmanager
    def built(self, variants: Variants) -> Iterator[BuiltSchema | None]:
        """Takes what does not compile out of `variants`. It gives None if that does not help."""
        with ExitStack() as stack:
            yield self._build(stack, variants)

    def _build(self, stack: ExitStack, variants: Variants) -> BuiltSchema | None:
        copies, flags = self._copies, self._source.grammar.flags
        for _ in range(_MOST_BUILDS):
            schema = Schema(self._source, variants, self._selection, self._is_module)
            _write_selection(self._selection, host_number=0, variant=0, fuel=_ENDLESS_FUEL)
            try:
                program = stack.enter_context(copies.built(schema.content, not copies.keeps_state, flags))
                return BuiltSchema(program, schema.numbers, self._selection)
            except InputError as error:
                blamed = schema.blamed_for(error.printed) if isinstance(error, CompileError) else set()
            if not blamed or self._is_late():
                break
            _remove_blamed(blamed, variants)
        return None


def _write_selection(path: Path, host_number: int, variant: int, fuel: int) -> None:
    path.write_text(f"{host_number} {variant} {fuel}")


def _remove_blamed(blamed: set[Place], variants: Variants) -> None:
    """An error in a host's own text may only follow from an error in an edit, so the edits go first."""
    has_bad_edits = any(place.edit for place in blamed)
    for host, edit in blamed:
        if edit:
            variants[host].remove(edit)
        elif not has_bad_edits:
            del variants[host]
