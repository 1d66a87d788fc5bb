"""Says which value breaks a constraint, and where it is."""

from typing import NamedTuple

from mazefuzz.inputs.constraints import Comparison
from mazefuzz.inputs.expressions import Cell, Count, Name, Scope, literal, sizes_of
from mazefuzz.inputs.spec import Check, InputSpec


class Breach(NamedTuple):
    cause: str
    row: int = 0
    """Among the lines of the constraint's last field."""
    column: int = 0
    is_joined: bool = False


def describe_breach(spec: InputSpec, check: Check, scope: Scope) -> Breach:
    constraint = check.constraint
    rule = f"`{constraint.text}`"
    if not isinstance(constraint, Comparison) or not constraint.names <= scope.keys():
        return Breach(f"it breaks {rule}")
    if [(array.name, array.part) for array in constraint.arrays] == [(check.last, "")]:
        (array,) = constraint.arrays
        cells, width = array.cells(scope), sizes_of(scope[array.name], array.rank)[-1]
        wrong = {
            value
            for value in set(cells)
            if not constraint.holds({**scope, array.name: _only(value, array.rank)})
        }
        if wrong:
            index = min(map(cells.index, wrong))
            cause = f"{array.name} has {literal(cells[index])}, which breaks {rule}"
            return Breach(cause, *divmod(index, width), spec.kinds[array.name].is_joined)
    terms = [
        part for term in constraint.terms for part in term.walk() if isinstance(part, Name | Count | Cell)
    ]
    try:
        values = " and ".join(dict.fromkeys(f"{term} is {literal(term.value(scope))}" for term in terms))
    except ArithmeticError:
        return Breach(f"a cell of {rule} is outside its grid")
    return Breach(f"{values}, which breaks {rule}" if values else f"it breaks {rule}")


def _only(value: object, rank: int) -> object:
    """An array with one cell."""
    return (_only(value, rank - 1),) if rank else value
