"""What the samples suggest about an input, and the statement has not confirmed.

A failure on an input that keeps every assumption is a plain finding. Any other failure is a question.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from mazefuzz.inputs.constraints import Comparison
from mazefuzz.inputs.expressions import Record, Scope
from mazefuzz.inputs.layout import ANSWER, scopes
from mazefuzz.inputs.spec import Check, InputSpec, allows_answer


class Assumption(NamedTuple):
    lines: tuple[str, ...]
    """Constraints, as in `where`."""
    opposite: str
    """What a statement allows if the assumption is false. A `{}` stands for the value that breaks it."""
    topic: str
    """The assumptions of one topic form a ladder. Each rung is weaker than the one before it."""
    rung: int = 0
    is_final: bool = False
    """The search never goes beyond it."""

    def is_dropped_with(self, other: "Assumption") -> bool:
        return self.topic == other.topic and self.rung <= other.rung


class Question(NamedTuple):
    """An assumption that a failing input breaks."""

    allows: str
    """What the statement must allow, such as "a side may be 1"."""
    where: tuple[str, ...]
    """The constraints that would forbid it."""


@dataclass(frozen=True)
class Assumptions:
    facts: InputSpec
    all: tuple[Assumption, ...] = ()

    def __reduce__(self) -> tuple[object, ...]:
        return Assumptions, (self.facts, self.all)

    @cached_property
    def narrow(self) -> InputSpec:
        """The facts, with every assumption."""
        return self.relaxed(())

    @cached_property
    def _specs(self) -> dict[frozenset[Assumption], InputSpec]:
        return {}

    def relaxed(self, dropped: Collection[Assumption]) -> InputSpec:
        """The facts, with all the assumptions but these and their lower rungs. It says nothing of answers."""
        key = frozenset(dropped)
        if key not in self._specs:
            kept = [each for each in self._on_inputs if not any(map(each.is_dropped_with, dropped))]
            self._specs[key] = (
                self.facts.also(line for each in kept for line in each.lines) if kept else self.facts
            )
        return self._specs[key]

    @cached_property
    def _checks(self) -> dict[Assumption, list[Check]]:
        return {
            each: [check for line in each.lines for check in self.facts.checks_of(line)] for each in self.all
        }

    @cached_property
    def _on_inputs(self) -> list[Assumption]:
        return [each for each in self.all if each.topic != ANSWER]

    @cached_property
    def relaxable(self) -> list[Assumption]:
        """Those that the search drops, one at a time. An answer needs no search of its own."""
        return [each for each in self._on_inputs if not each.is_final]

    def broken_by(self, cases: tuple[Record, ...]) -> tuple[Assumption, ...]:
        """Of each topic, the weakest assumption that an input with these cases breaks."""
        whole = self.facts.layout.whole(cases)
        broken = [
            each for each in self._on_inputs if not all(check.holds(whole) for check in self._checks[each])
        ]
        return tuple({each.topic: each for each in sorted(broken, key=lambda each: each.rung)}.values())

    def broken_by_answers(self, answers: Sequence[object]) -> tuple[Assumption, ...]:
        return tuple(each for each in self.all if each.topic == ANSWER and self._wrong_words(each, answers))

    def _wrong_words(self, assumption: Assumption, answers: Sequence[object]) -> list[str]:
        words = (word for answer in answers for word in str(answer).split())
        constraints = [check.constraint for check in self._checks[assumption]]
        return [word for word in words if not all(allows_answer(each, word) for each in constraints)]

    def question(
        self, assumption: Assumption, cases: tuple[Record, ...], answers: Sequence[object]
    ) -> Question:
        """The input must break the assumption."""
        if assumption.topic == ANSWER:
            value = self._wrong_words(assumption, answers)[0][:40]
        else:
            whole = self.facts.layout.whole(cases)
            value = next(
                value for check in self._checks[assumption] for value in _breaking_values(check, whole)
            )
        shown = f"{value:,}" if isinstance(value, int) else value if value == "-1" else f"`{value}`"
        return Question(assumption.opposite.replace("{}", shown), assumption.lines)


def _breaking_values(check: Check, whole: Scope) -> Iterator[Any]:
    """Yields the values of the left side that break a constraint. If it has no sides, it yields ""."""
    constraint = check.constraint
    for scope in scopes(whole, check.path):
        if constraint.holds(scope):
            continue
        if isinstance(constraint, Comparison):
            yield from constraint.breaking_values(scope)
        yield ""
