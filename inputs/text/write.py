"""The writer: exactly the bytes that a judge sends."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from mazefuzz.inputs.expressions import Record, Scope, flatten
from mazefuzz.inputs.fields.letters import Letters
from mazefuzz.inputs.layout import Block, Field, Line, Repeat
from mazefuzz.inputs.spec import InputSpec

_Write = Callable[[Scope], str]
"""Returns whole lines."""


class Writer:
    """It turns the layout into functions once, since a search writes every input that it runs."""

    def __init__(self, spec: InputSpec) -> None:
        self._spec, self._layout = spec, spec.layout
        self.case = self._block(spec.layout.body)

    def text(self, cases: Sequence[str]) -> str:
        """Joins the texts of some cases to one input."""
        layout = self._layout
        parts = [*cases, "\n".join(layout.last_lines) + "\n"] if layout.last_lines else cases
        text = ("\n" if layout.blank_lines or layout.cases == "one" else "").join(parts)
        return f"{len(cases)}\n{text}" if layout.cases == "counted" else text

    def arguments(self, case: Record) -> list[Any]:
        """What a function is called with: a method's arguments, or the arrays and then the other values."""
        layout = self._layout
        if layout.is_json:
            return [json.loads(line) for line in self.case(case).splitlines()]
        arrays, others = [], []
        for node in layout.body:
            if isinstance(node, Repeat):
                arrays.append(self._records(node, case))
                continue
            for field in node.stated:
                if field.sizes:
                    arrays.append(self._argument(field, case[field.name], len(field.sizes)))
                elif not field.is_fixed and field.name not in layout.size_names:
                    others.append(case[field.name])
        return arrays + others

    def _argument(self, field: Field, array: Any, rank: int) -> Any:
        if rank > 1:
            return [self._argument(field, part, rank - 1) for part in array]
        kind = self._spec.kinds[field.name]
        return kind.write(array) if isinstance(kind, Letters) else list(array)

    def _records(self, repeat: Repeat, scope: Scope) -> list[Any]:
        def values(record: Record) -> list[Any]:
            found: list[Any] = []
            for node in repeat.body:
                if isinstance(node, Repeat):
                    found.append(self._records(node, record))
                    continue
                for field in node.stated:
                    value = int(field.name) if field.is_fixed else record[field.name]
                    found.append(self._argument(field, value, len(field.sizes)) if field.sizes else value)
            return found[0] if len(found) == 1 and not isinstance(found[0], int) else found

        return list(map(values, scope[repeat.key]))

    def _block(self, block: Block) -> _Write:
        nodes = [
            node for node in block if isinstance(node, Repeat) or node.stated or node.template is not None
        ]
        writers = list(map(self._json_node if self._layout.is_json else self._node, nodes))
        match writers:
            case [only]:
                return only
            case [first, second]:
                return lambda scope: first(scope) + second(scope)
        return lambda scope: "".join([write(scope) for write in writers])

    def _node(self, node: Line | Repeat) -> _Write:
        if isinstance(node, Repeat):
            body = self._block(node.body)
            return lambda scope: "".join(map(body, scope[node.key]))
        if node.grid:
            return self._grid(node.grid)
        if not node.has_arrays:
            return (line_template(node) + "\n").format_map
        return lambda scope: (
            " ".join(filter(None, (self._words(field, scope) for field in node.stated))) + "\n"
        )

    def _words(self, field: Field, scope: Scope) -> str:
        if field.is_fixed:
            return field.name
        return (
            self._spec.kinds[field.name].write(scope[field.name]) if field.sizes else str(scope[field.name])
        )

    def _grid(self, field: Field) -> _Write:
        name, kind = field.name, self._spec.kinds[field.name]
        if len(field.sizes) == 2 and isinstance(kind, Letters) and kind.is_joined and not kind.is_spaced:
            return lambda scope: "\n".join(scope[name]) + "\n"
        rank_of_rows = len(field.sizes) - 1
        return lambda scope: "\n".join(map(kind.write, flatten(scope[name], rank_of_rows))) + "\n"

    def _json_node(self, node: Line | Repeat) -> _Write:
        if isinstance(node, Line) and node.template is not None:
            return (node.template + "\n").format_map
        return lambda scope: json.dumps(self._json_value(node, scope), separators=(",", ":")) + "\n"

    def _json_value(self, node: Line | Repeat, scope: Scope) -> Any:
        if isinstance(node, Repeat):
            return self._records(node, scope)
        if node.has_arrays:
            (field,) = node.stated
            to_json = self._spec.kinds[field.name].to_json
            return list(map(to_json, scope[field.name])) if node.grid else to_json(scope[field.name])
        values = [int(field.name) if field.is_fixed else scope[field.name] for field in node.stated]
        return values if len(values) > 1 else values[0]


def line_template(line: Line) -> str:
    """For a line of single values."""
    if line.template is not None:
        return line.template
    return " ".join(field.name if field.is_fixed else f"{{{field.name}}}" for field in line.stated)
