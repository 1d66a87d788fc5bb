"""Arguments in JSON, as LeetCode shows them, turned into plain lines of numbers and cells."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from mazefuzz.inputs.errors import InputError

_SEPARATOR = re.compile(r"(?:[\s,;/]|(?:Input\s*:)|[A-Za-z_]\w*\s*=)*")


class Value(NamedTuple):
    line: int
    data: Any

    @property
    def is_grid(self) -> bool:
        return isinstance(self.data, list) and bool(self.data) and isinstance(self.data[0], list | str)

    def as_lines(self) -> list[str]:
        items = self.data if self.is_grid else [self.data]
        return [" ".join(map(str, item)) if isinstance(item, list) else str(item) for item in items]


def json_values(text: str, source: str) -> Iterator[Value]:
    """Reads values that are one to a line, span several lines, or look like `grid = [[0,1]], k = 1`."""
    text = text.lstrip("\ufeff").replace("\xa0", " ")
    if '"' not in text:
        text = text.replace("'", '"')
    decoder, position = json.JSONDecoder(), 0
    while (gap := _SEPARATOR.match(text, position)) and gap.end() < len(text):
        try:
            data, position = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            raise InputError(f"{source}:{error.lineno}:{error.colno}: not JSON: {error.msg}") from None
        except (RecursionError, ValueError):
            raise InputError(f"{source}:1:1: not JSON that holds a grid") from None
        yield Value(line=text.count("\n", 0, gap.end()) + 1, data=data)
