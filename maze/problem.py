"""A problem as data: its name, its input, its limits and its samples. `MazeProblem` adds maze rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import msgspec

from mazefuzz.inputs.assumptions import Assumption, Assumptions
from mazefuzz.inputs.layout import Cases
from mazefuzz.inputs.spec import InputSpec
from mazefuzz.inputs.text.write import Writer
from mazefuzz.maze.online_judges import ALL_LANGUAGES, Allowance, online_judges

NO_PATH = -1


class Sample(NamedTuple):
    input: str
    output: str
    """The expected output, or "" if it is not known."""


@dataclass(frozen=True, repr=False, kw_only=True)
class Problem:
    """Most fields are keys of a problem file, which docs/own-problem.md explains."""

    name: str
    spec: InputSpec
    title: str = ""
    urls: tuple[str, ...] = ()
    samples: tuple[Sample, ...] = ()
    method: str = ""
    labels: bool = False
    tolerance: float = 0.0
    max_size: tuple[int, int] | None = None
    """A search makes no larger input, unless the user gives another size."""
    time_limit: float = 2.0
    memory_limit: int = 256
    judge: str = ""
    allowances: tuple[tuple[str, Allowance], ...] = ()
    guesses: tuple[Assumption, ...] = ()
    """What its samples suggest beyond `spec`."""
    is_guessed: bool = False
    """Whether it was inferred from samples. Then it may allow inputs that the statement forbids."""
    has_generator: bool = False
    """The user's own generator makes the inputs. They are legal, whatever was inferred from them."""
    path_rules: "Problem | None" = None
    """Maze rules that explain the paths which its reference prints. Another shortest path is right too."""
    table: Mapping[str, Any] = field(default_factory=dict, compare=False)
    """The problem file that it was read from."""

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"Problem({self.name!r})"

    def __getstate__(self) -> dict[str, Any]:
        """A Writer is made of functions, which cannot be sent to a worker."""
        return {name: value for name, value in vars(self).items() if name != "writer"}

    @cached_property
    def writer(self) -> Writer:
        return Writer(self.spec)

    @cached_property
    def assumptions(self) -> Assumptions:
        return Assumptions(self.spec, self.guesses)

    @cached_property
    def cases(self) -> Cases:
        return self.spec.layout.cases

    @property
    def is_json(self) -> bool:
        return self.spec.layout.is_json

    @property
    def has_rules(self) -> bool:
        """Whether mazefuzz can work out the answer. If not, only a reference or a checker can."""
        return False

    @property
    def has_route(self) -> bool:
        """Whether its output holds a path that the rules can judge."""
        return False

    @property
    def noun(self) -> str:
        """What messages call one case."""
        return "input"

    def allowance(self, language: str) -> dict[str, Any]:
        """Returns the known figures for a language. The statement's own override the judge's."""
        judges = online_judges()[self.judge].allowances if self.judge else {}
        figures: dict[str, Any] = {}
        for table in (judges, dict(self.allowances)):
            for name in (ALL_LANGUAGES, language):
                figures |= msgspec.to_builtins(table.get(name, Allowance()))
        return figures
