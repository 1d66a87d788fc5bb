"""Writes an input validator for any layout. It is a program of its own, since a judge has no mazefuzz."""

from fractions import Fraction

from mazefuzz.inputs.constraints import Comparison, Constraint, Distinct, Symmetric
from mazefuzz.inputs.expressions import (
    Call,
    Cell,
    Constant,
    Count,
    Each,
    Expression,
    Name,
    Operation,
    Pair,
    Sum,
    Values,
)
from mazefuzz.inputs.fields.letters import Letters
from mazefuzz.inputs.layout import CASES, Block, Field, Line
from mazefuzz.inputs.spec import InputSpec
from mazefuzz.reports.jinja import render


def layout_validator(spec: InputSpec, allows_several: bool) -> str:
    """`allows_several` is for the calls of a method."""
    return render(
        "judge/layout_validator.py.jinja",
        layout=spec.layout,
        body=_block(spec, spec.layout.body),
        checks=[
            (repr(check.constraint.text), repr(check.path), _condition(check.constraint))
            for check in spec.checks
        ],
        allows_several=allows_several or spec.layout.cases != "one",
        cases_key=repr(CASES),
        repr=repr,
    )


def _block(spec: InputSpec, block: Block) -> str:
    nodes = []
    for node in block:
        if not isinstance(node, Line):
            nodes.append(f"Repeat({node.key!r}, {_size(spec, node.count)}, {_block(spec, node.body)})")
        elif node.stated:
            nodes.append(f"[{', '.join(_field(spec, field) for field in node.stated)}]")
    return f"[{', '.join(nodes)}]"


def _field(spec: InputSpec, field: Field) -> str:
    kind = spec.kinds.get(field.name)
    form = "numbers"
    if isinstance(kind, Letters):
        form = "spaced" if kind.is_spaced else "joined"
        form = form if kind.is_quoted else "numerals"
    return f"Field({field.name!r}, {form!r}, [{', '.join(_size(spec, size) for size in field.sizes)}])"


def _size(spec: InputSpec, size: Expression) -> str:
    """A size that the input does not state is given by its name, and is read off the data."""
    is_unstated = isinstance(size, Name) and not spec.layout.fields[size.name].is_stated
    return repr(str(size)) if is_unstated else f"lambda s: {_python(size, [])}"


def _condition(constraint: Constraint) -> str:
    match constraint:
        case Comparison(_, left, symbol, right):
            arrays = constraint.arrays
            condition = f"{_python(left, arrays)} {symbol} {_python(right, arrays)}"
            cells = ", ".join(_python(Values(array), []) for array in arrays)
            return f"all({condition} for each in set(zip({cells})))" if arrays else condition
        case Distinct(_, columns):
            return f"distinct(list(zip({', '.join(_python(column, []) for column in columns)})))"
    assert isinstance(constraint, Symmetric)
    return f"list(map(tuple, s[{constraint.grid.name!r}])) == list(zip(*s[{constraint.grid.name!r}]))"


def _python(expression: Expression, arrays: list[Each]) -> str:
    """`s` is the scope, and `each` holds one value of each of `arrays`. Every name and text is quoted."""
    parts = [_python(part, arrays) for part in expression.parts]
    match expression:
        case Constant(Fraction() as value):
            return f"Fraction({value.numerator}, {value.denominator})"
        case Constant(value):
            return f"({value!r})"
        case Name(name):
            return f"s[{name!r}]"
        case Each():
            return f"each[{arrays.index(expression)}]"
        case Cell(name, _):
            return f"cell(s[{name!r}], {', '.join(parts)})"
        case Operation("/", _):
            return f"Fraction({', '.join(parts)})"
        case Operation(symbol, _):
            return f"({parts[0]} {symbol.replace('^', '**')} {parts[1]})"
        case Call(function, _):
            return f"{function}({', '.join(parts)})"
        case Pair():
            return f"[{', '.join(parts)}]"
        case Values(Each(name, rank, part), _, _):
            return f"{part}(s[{name!r}])" if part else f"cells(s[{name!r}], {rank})"
        case Values(term, repeat, _):
            return f"[{_python(term, [])} for s in scopes(s, [{repeat!r}])]"
        case Count():
            return f"{parts[0]}.count({parts[1]})"
    assert isinstance(expression, Sum)
    return f"sum({parts[0]})"
