"""Gives a bare LeetCode solution the main program that the site would."""

import re
from collections.abc import Callable
from typing import NamedTuple

from mazefuzz.runner.languages import GUESTS, fill

_COMMENTS = re.compile(r"(?m)/\*[\s\S]*?\*/|^\s*(?://|# ).*")
_GO_LIBRARIES = {
    "bytes": "Equal",
    "cmp": "Less[int]",
    "container/heap": "Init",
    "container/list": "New",
    "fmt": "Sprint",
    "maps": "Clone[map[int]int]",
    "math": "Abs",
    "math/bits": "Len",
    "slices": "Clone[[]int]",
    "sort": "Ints",
    "strconv": "Itoa",
    "strings": "Fields",
    "unicode": "IsUpper",
}
"""What LeetCode imports unasked, each with a name by which to use it, as Go demands."""


def _without_package(source: str) -> str:
    return re.sub(r"(?m)^[ \t]*package[ \t]+[\w.`]+[ \t]*;?", "", source, count=1)


def _without_main(source: str) -> str:
    """Authors keep their own tests there."""
    return re.sub(
        r"(?m)^((?:int|signed|void|auto|int32_t|func|(?:pub )?fn|fun)\s+)main\b", r"\1own_main", source
    )


def _in_kotlin(source: str) -> str:
    as_class = re.sub(r"(?m)^object (\w+) \{", r"object \1 { operator fun invoke() = this;", source)
    return _without_main(_without_package(as_class))


def _in_go(source: str) -> str:
    imports, uses = "", ""
    for path, member in _GO_LIBRARIES.items():
        name = path.rpartition("/")[2]
        is_taken = f'"{path}"' in source or re.search(rf"(?m)^(?:func|type|var|const) {name}\b", source)
        if re.search(rf"\b{name}\.[A-Z]", source) and not is_taken:
            imports += f'import "{path}"; '
            uses += f"\nvar _ = {name}.{member}"
    return imports + _without_main(_without_package(source)) + uses


def _in_rust(source: str) -> str:
    source = re.sub(r"use\s+(?:crate|super)::(?:\w+::)*Solution\s*;", "", _without_main(source))
    is_declared = re.search(r"\bstruct\s+Solution\b", _COMMENTS.sub("", source))
    return source if is_declared else source + "\nstruct Solution;"


class Driver(NamedTuple):
    defines: str
    """A regular expression for the method's definition."""
    reads_input: str
    adapt: Callable[[str], str] = str
    """Keeps each line's number."""
    snake_case: bool = False

    def spelling(self, method: str) -> str:
        return re.sub(r"(?<!^)(?=[A-Z])", "_", method).lower() if self.snake_case else method


_C_INPUT = r"\b(?:cin\s*>>|getline|scanf|getchar|f?gets|fread)"
_DRIVERS = {
    "solution_driver.c": Driver(r"\b{method}\s*\(", _C_INPUT, _without_main),
    "solution_driver.cpp": Driver(r"\b{method}\s*\(", _C_INPUT, _without_main),
    "solution_driver.go": Driver(r"\bfunc\s+{method}\b", r"\bos\.Stdin\b|\bfmt\.Scan", _in_go),
    "solution_driver.java": Driver(r"\b{method}\s*\(", r"\bSystem\.in\b", _without_package),
    "solution_driver.js": Driver(r"\b{method}\s*[=(:]", r"\breadFileSync\b|\bprocess\.stdin\b"),
    "solution_driver.kt": Driver(r"\bfun\s+{method}\b", r"`in`|\breadLine\b|\breadln", _in_kotlin),
    "solution_driver.py": Driver(r"(?m)^\s+def\s+{method}\b", r"\bstdin\b|\binput\(|\bopen\(0"),
    "solution_driver.rs": Driver(r"\bfn\s+{method}\b", r"\bstdin\b", _in_rust, snake_case=True),
}


def defines(driver_name: str, source: str, method: str) -> bool:
    driver = _DRIVERS.get(driver_name)
    if not driver or not method:
        return False
    return bool(
        re.search(fill(driver.defines, {"method": driver.spelling(method)}), _COMMENTS.sub("", source))
    )


def reads_input(driver_name: str, source: str) -> bool:
    return bool(re.search(_DRIVERS[driver_name].reads_input, _COMMENTS.sub("", source)))


def driven(driver_name: str, source: str, method: str) -> str:
    """The driver's text, with the source inside it where the language has no way to load it."""
    driver = _DRIVERS[driver_name]
    values = {
        "method": driver.spelling(method),
        "class": _class_name(_COMMENTS.sub("", source)),
        "solution": driver.adapt(source.removeprefix("\ufeff")),
    }
    return fill((GUESTS / driver_name).read_text(encoding="utf-8"), values)


def _class_name(source: str) -> str:
    """Authors who keep many solutions in one project rename the class."""
    names = re.findall(r"\b(?:class|struct|impl|object)\s+(\w+)", source)
    public = re.findall(r"(?m)^public\s+(?:final\s+)?class\s+(\w+)", source)
    likely = [name for name in names if name == "Solution"] + [name for name in names if "Solution" in name]
    return str([*likely, *public, *names, "Solution"][0])
