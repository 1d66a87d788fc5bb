"""Which properties of the fields the user has stated. Nothing needs to be assumed about those."""

from mazefuzz.inputs.bounds import bounds_on, implied_by_sums
from mazefuzz.inputs.constraints import LOWER, UPPER, Distinct
from mazefuzz.inputs.layout import ANSWER
from mazefuzz.inputs.spec import InputSpec


class Settled:
    def __init__(self, facts: InputSpec) -> None:
        self.low: set[str] = set()
        self.high: set[str] = set()
        self.related: set[str] = set()
        """The fields whose upper bound is given by other fields."""
        self.terms: set[str] = set()
        """Parts of arrays and the like that a constraint is about, as in `border(G)` or `distinct(A)`."""
        if facts.on_answer:
            self.terms.add(ANSWER)
        given = [check.constraint for check in facts.given if check.last != ANSWER]
        for constraint in [*given, *implied_by_sums(given, facts.layout)]:
            if isinstance(constraint, Distinct):
                self.terms.add(f"distinct({', '.join(map(str, constraint.columns))})")
            last = max(constraint.names, key=lambda name: facts.layout.places[name].order)
            # `r <= H` is about r, but `H * W <= 100` is about both H and W.
            has_constant_side = any(not term.names for term in constraint.terms)
            for name in constraint.names if has_constant_side else [last]:
                for bound in bounds_on(name, constraint, facts.intervals):
                    if not bound.is_whole:
                        self.terms.add(str(bound.target))
                    elif bound.symbol in UPPER:
                        self.high.add(name)
                        if not has_constant_side:
                            self.related.add(name)
                    elif bound.symbol in LOWER:
                        self.low.add(name)
                    elif bound.symbol != "!=":
                        self.low.add(name)
                        self.high.add(name)
