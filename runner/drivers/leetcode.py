"""Gives a bare LeetCode solution the main program that the site would."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from mazefuzz.inputs.errors import InputError
from mazefuzz.inputs.fields.letters import Letters
from mazefuzz.inputs.layout import Repeat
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
    layout, kinds = problem.spec.layout, problem.spec.kinds
    if not layout.is_json:
        return Signature(problem.method, ["rows"])
    types = []
    for node in layout.body:
        if isinstance(node, Repeat):
            types.append("matrix")
        elif node.has_arrays:
            kind = kinds[node.stated[0].name]
            has_letters = isinstance(kind, Letters) and kind.is_quoted
            of_letters = ("letters" if node.stated[0].is_spaced else "strings") if node.grid else "string"
            types.append(of_letters if has_letters else "matrix" if node.grid else "list")
        elif node.stated:
            types.append("list" if len(node.stated) > 1 or "[" in (node.template or "") else "number")
    return Signature(problem.method, types)


class Driver(NamedTuple):
    """How to use one of the templates in guests/leetcode."""

    reads_input: str
    """A regular expression for code that reads standard input."""
    arguments: Mapping[str, str]
    """For each type, the code that makes an argument from the lines. The key "" is for all other types."""
    callee: Callable[[Definition], str]
    """One of the functions in callees.py. It is needed because authors rename and nest classes."""
    adapt: Callable[[Grammar, str], str] = adapters.unchanged
    snake_case: bool = False
    takes_any_json: bool = False

    def spelling(self, method: str) -> str:
        return re.sub(r"(?<!^)(?=[A-Z])", "_", method).lower() if self.snake_case else method

    def leetcode_spelling(self, name: str) -> str:
        return re.sub(r"_(.)", lambda gap: gap[1].upper(), name) if self.snake_case else name

    def argument(self, type_name: str, index: int) -> str:
        if type_name == "string" and not self.takes_any_json:
            raise InputError("a bare solution can be given a string argument only in Python and JavaScript")
        template = self.arguments.get(type_name, self.arguments[""])
        return fill(template, {"type": type_name, "line": f"lines[{index}]"})


def _helper_calls(prefix: str, all_lines: str = "lines") -> dict[str, str]:
    """Returns `Driver.arguments` for a template that has one helper function for each type."""
    return {"rows": f"{prefix}rows({all_lines})", "": prefix + "{type}({line})"}


_NOT_METHODS = ("main", "constructor")
_C_INPUT = r"\b(?:cin\s*>>|getline|scanf|getchar|f?gets|fread)"
_C_ARGUMENTS = {
    "rows": "lines, count",
    "number": "mazefuzz_number({line})",
    **dict.fromkeys(("list", "strings"), "mazefuzz_{type}({line}), mazefuzz_length({line})"),
    "": "mazefuzz_{type}({line}), mazefuzz_height({line}), mazefuzz_widths({line})",
}
_DRIVERS = {
    "solution_driver.c": Driver(
        reads_input=_C_INPUT,
        arguments=_C_ARGUMENTS,
        callee=callees.in_c,
        adapt=adapters.without_main,
    ),
    "solution_driver.cpp": Driver(
        reads_input=_C_INPUT,
        arguments=_helper_calls("mazefuzz::"),
        callee=callees.in_c,
        adapt=adapters.without_main,
    ),
    "solution_driver.go": Driver(
        reads_input=r"\bos\.Stdin\b|\bfmt\.Scan",
        arguments=_helper_calls("mazefuzz_"),
        callee=callees.in_c,
        adapt=adapters.in_go,
    ),
    "solution_driver.java": Driver(
        reads_input=r"\bSystem\.in\b",
        arguments=_helper_calls(""),
        callee=callees.in_java,
        adapt=adapters.without_package,
    ),
    "solution_driver.js": Driver(
        reads_input=r"\breadFileSync\b|\bprocess\.stdin\b",
        arguments={"rows": "lines", "": "JSON.parse({line})"},
        takes_any_json=True,
        callee=callees.in_javascript,
    ),
    "solution_driver.kt": Driver(
        reads_input=r"`in`|\breadLine\b|\breadln",
        arguments=_helper_calls("Mazefuzz."),
        callee=callees.in_kotlin,
        adapt=adapters.in_kotlin,
    ),
    "solution_driver.py": Driver(
        reads_input=r"\bstdin\b|\binput\(|\bopen\(0",
        arguments={"": "{type}"},
        takes_any_json=True,
        callee=callees.in_python,
    ),
    "solution_driver.rs": Driver(
        reads_input=r"\bstdin\b",
        arguments=_helper_calls("mazefuzz::", all_lines="&lines"),
        callee=callees.in_rust,
        adapt=adapters.in_rust,
        snake_case=True,
    ),
}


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
            uses=len(
                re.findall(
                    rf"(?:\b(?:self\.|this\.|this->|Self::)|(?<![\w.>:])){re.escape(each.name)}\b", code
                )
            ),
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
    values = {
        "callee": driver.callee(definition),
        "arguments": ", ".join(driver.argument(each, index) for index, each in enumerate(signature.types)),
        "solution": driver.adapt(grammar, source.removeprefix("\ufeff")),
    }
    return fill((GUESTS / "leetcode" / driver_name).read_text(encoding="utf-8"), values)
