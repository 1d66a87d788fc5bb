"""How a case is written, and how an answer is. It knows nothing of what the cells mean."""

import re
from dataclasses import dataclass
from functools import cached_property

SIZE_FIELDS = ("height", "width", "side")
PLACE_FIELDS = ("start_row", "start_column", "exit_row", "exit_column")
_FIELD = re.compile(r"\{(\w+)\}")
_GRID_TYPES = {"json-numbers": "matrix", "json-letters": "letters", "json-strings": "strings"}


def slots(template: str) -> list[str]:
    """What each number of a header or footer stands for: a field's name, or a fixed number."""
    return [name or fixed for name, fixed in re.findall(r"\{(\w+)\}|(\d+)", template)]


@dataclass(frozen=True)
class Format:
    """The fields are keys of a problem file, which docs/own-problem.md explains."""

    header: str
    footer: str
    cells: str
    cases: str
    blank_lines: bool
    first_index: int
    output: str
    no_path: str
    moves: str

    @cached_property
    def fields(self) -> tuple[str, ...]:
        return tuple(_FIELD.findall(self.header + self.footer))

    @cached_property
    def extra_fields(self) -> tuple[str, ...]:
        """Those that the rows themselves do not tell."""
        return tuple(name for name in self.fields if name not in SIZE_FIELDS)

    @cached_property
    def has_places(self) -> bool:
        return any(name in PLACE_FIELDS for name in self.fields)

    @cached_property
    def is_json(self) -> bool:
        return self.cells in _GRID_TYPES

    @cached_property
    def is_bare(self) -> bool:
        """A character for each cell, and no number but the size."""
        return self.cells == "joined" and not self.extra_fields and not self.footer

    @cached_property
    def has_route(self) -> bool:
        return "{moves}" in self.output or "{cells}" in self.output

    @property
    def argument_types(self) -> list[str]:
        """Of a method that takes each line as an argument."""
        if not self.is_json:
            return ["rows"]
        before, after = (
            ["list" if line.startswith("[") else "number" for line in part.splitlines()]
            for part in (self.header, self.footer)
        )
        return [*before, _GRID_TYPES[self.cells], *after]
