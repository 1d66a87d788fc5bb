"""Gives a bare LeetCode solution the main program that the site would."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.fields.letters import Letters
from mazefuzz.inputs.layout import Line, Repeat
from mazefuzz.inputs.spec import InputSpec
from mazefuzz.maze.problem import Problem
from mazefuzz.runner.drivers import adapters, callees
from mazefuzz.runner.languages import GUESTS, fill
from mazefuzz.runner.syntax.definitions import Definition, definitions, without_comments
from mazefuzz.runner.syntax.grammar import Grammar, grammar_for


class Signature(NamedTuple):
    method: str = ""
    types: Sequence[str] = ()
    """The types of its arguments. Each argument is one line of the input, except for the type "rows"."""


def signature_of(problem: Problem) -> Signature:
    spec = problem.spec
    if not spec.layout.is_json:
        return Signature(problem.method, ["rows"])
    arguments = (node for node in spec.layout.body if isinstance(node, Repeat) or node.stated)
    return Signature(problem.method, [_type_of(node, spec) for node in arguments])


def _type_of(node: Line | Repeat, spec: InputSpec) -> str:
    if isinstance(node, Repeat):
        return "matrix"
    if not node.has_arrays:
        return "list" if len(node.stated) > 1 or "[" in (node.template or "") else "number"
    field = node.stated[0]
    kind = spec.kinds[field.name]
    if not (isinstance(kind, Letters) and kind.is_quoted):
        return "matrix" if node.grid else "list"
    if not node.grid:
        return "string"
    return "letters" if field.is_spaced else "strings"


class _Driver(NamedTuple):
    """How to use one of the templates in guests/leetcode."""

    reads_input: str
    """A regular expression for code that reads standard input."""
    argument: str
    """The code that makes an argument of a {type} from its {text}, which is one line or all of them."""
    callee: Callable[[Definition], str]
    """One of the functions in callees.py. It is needed because authors rename and nest classes."""
    adapt: Callable[[Grammar, str], str] = adapters.unchanged
    snake_case: bool = False

    def spelling(self, method: str) -> str:
        return re.sub(r"(?<!^)(?=[A-Z])", "_", method).lower() if self.snake_case else method

    def leetcode_spelling(self, name: str) -> str:
        return re.sub(r"_(.)", lambda gap: gap[1].upper(), name) if self.snake_case else name


_NOT_METHODS = ("main", "constructor")
_BEFORE_AN_OWN_NAME = r"\b(?:self\.|this\.|this->|Self::)|(?<![\w.>:])"
_C_INPUT = r"\b(?:cin\s*>>|getline|scanf|getchar|f?gets|fread)"
_DRIVERS_BY_SUFFIX = {
    "c": _Driver(_C_INPUT, "MAZEFUZZ_{type}({text})", callees.in_c, adapters.without_main),
    "cpp": _Driver(_C_INPUT, "mazefuzz::{type}({text})", callees.in_c, adapters.without_main),
    "go": _Driver(r"\bos\.Stdin\b|\bfmt\.Scan", "mazefuzz_{type}({text})", callees.in_c, adapters.in_go),
    "java": _Driver(r"\bSystem\.in\b", "{type}({text})", callees.in_java, adapters.without_package),
    "js": _Driver(r"\breadFileSync\b|\bprocess\.stdin\b", "mazefuzzValue({text})", callees.in_javascript),
    "kt": _Driver(
        r"`in`|\breadLine\b|\breadln", "Mazefuzz.{type}({text})", callees.in_kotlin, adapters.in_kotlin
    ),
    "py": _Driver(r"\bstdin\b|\binput\(|\bopen\(0", "{type}", callees.in_python),
    "rs": _Driver(
        r"\bstdin\b", "mazefuzz::{type}({text})", callees.in_rust, adapters.in_rust, snake_case=True
    ),
}
_DRIVERS = {f"solution_driver.{suffix}": driver for suffix, driver in _DRIVERS_BY_SUFFIX.items()}


class _Rank(NamedTuple):
    """The function with the lowest rank is the likeliest to be the one that a judge calls."""

    has_extra_parameters: bool
    is_outside_a_class: bool
    uses: int


def likely_methods(driver_name: str, source: str, arguments: int) -> list[str]:
    """Returns the functions that a judge might call with this many arguments, as LeetCode spells them."""
    driver, grammar = _DRIVERS.get(driver_name), grammar_for(driver_name)
    if not driver or not grammar:
        return []
    defined, code = definitions(grammar, source), without_comments(grammar, source)
    has_solution_class = any(scope.name.startswith("Solution") for each in defined for scope in each.scopes)
    if reads_input(driver_name, source) and not has_solution_class:
        return []
    is_c = driver_name.endswith(".c")  # There each array is followed by its length.
    ranks = {
        each.name: _Rank(
            has_extra_parameters=each.parameters > arguments and not is_c,
            is_outside_a_class=not each.scopes,
            uses=len(re.findall(rf"(?:{_BEFORE_AN_OWN_NAME}){re.escape(each.name)}\b", code)),
        )
        for each in defined
        if each.name[:1].islower() and each.name not in _NOT_METHODS and each.parameters >= arguments
    }
    return [driver.leetcode_spelling(name) for name, rank in ranks.items() if rank == min(ranks.values())]


def _definition(driver_name: str, source: str, method: str) -> Definition | None:
    driver, grammar = _DRIVERS.get(driver_name), grammar_for(driver_name)
    if not (driver and grammar and method):
        return None
    return next((each for each in definitions(grammar, source) if each.name == driver.spelling(method)), None)


def defines(driver_name: str, source: str, method: str) -> bool:
    return bool(_definition(driver_name, source, method))


def reads_input(driver_name: str, source: str) -> bool:
    grammar = grammar_for(driver_name)
    return bool(grammar and re.search(_DRIVERS[driver_name].reads_input, without_comments(grammar, source)))


def with_driver(driver_name: str, source: str, signature: Signature) -> str:
    """Returns the driver's text. The source is inside it, unless the driver can load it from a file."""
    driver, grammar = _DRIVERS[driver_name], grammar_for(driver_name)
    definition = _definition(driver_name, source, signature.method)
    assert grammar and definition
    if "string" in signature.types and not driver_name.endswith((".py", ".js")):
        raise InputError("a bare solution can be given a string argument only in Python and JavaScript")
    arguments = (
        fill(driver.argument, {"type": each, "text": "lines" if each == "rows" else f"lines[{index}]"})
        for index, each in enumerate(signature.types)
    )
    values = {
        "callee": driver.callee(definition),
        "arguments": ", ".join(arguments),
        "solution": driver.adapt(grammar, source.removeprefix("\ufeff")),
    }
    return fill((GUESTS / "leetcode" / driver_name).read_text(encoding="utf-8"), values)
