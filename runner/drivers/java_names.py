"""Finds the names that Java needs for a source: its public class, and the class to start."""

import re
from pathlib import Path

from mazefuzz.inputs.errors import InputError

_COMMENTS_AND_LITERALS = re.compile(
    r'//.*|/\*[\s\S]*?\*/|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\''
)
_TOKENS = re.compile(
    r"[{}]"
    r"|\b(?:(?P<public>public)\s+(?:\w+\s+)*?)?(?:class|interface|enum|record)\s+(?P<name>[\w$]+)"
    r"|\bvoid\s+(?P<main>main)\s*\("
)
_DEFAULT_CLASS, _DRIVER_CLASS = "Main", "MazefuzzMain"


def java_names(source: str, path: Path) -> dict[str, str]:
    """Returns the values of the placeholders {public_class} and {main_class}."""
    code = _COMMENTS_AND_LITERALS.sub(" ", source)
    public_class = pending_class = ""
    scopes: list[str] = []
    classes_with_main: list[str] = []
    for token in _TOKENS.finditer(code):
        if token[0] == "{":
            scopes.append(pending_class)
            pending_class = ""
        elif token[0] == "}":
            del scopes[-1:]
        elif token["main"]:
            classes_with_main.append("$".join(scopes))
        else:
            pending_class = token["name"]
            if token["public"] and not scopes:
                public_class = token["name"]
    if not classes_with_main:
        raise InputError(f"{path}: it has no main method")

    preferred = (name for name in (_DRIVER_CLASS, public_class, _DEFAULT_CLASS) if name in classes_with_main)
    main_class = next(preferred, classes_with_main[0]) or _DEFAULT_CLASS
    if package := re.search(r"\bpackage\s+([\w.$]+)\s*;", code):
        main_class = f"{package[1]}.{main_class}"
    return {"public_class": public_class or _DEFAULT_CLASS, "main_class": main_class}
