"""What a user can say about how programs are built and run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    time_limit: float | None = None
    memory_limit: int | None = None
    fast: bool = True
    sanitize: bool = False
    flags: str | None = None
    languages: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    line_endings: str = "lf"
    input_as_argument: bool = False
    answer_pattern: str | None = None
