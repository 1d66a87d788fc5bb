"""Finds the names that Java needs for a source: its public class, and the class to start."""

from pathlib import Path

from mazefuzz.inputs.errors import InputError
from mazefuzz.runner.syntax.definitions import definitions, package_of, parse_text, top_level_scopes
from mazefuzz.runner.syntax.grammar import grammar_for, operands, text_of

_DEFAULT_CLASS, _DRIVER_CLASS = "Main", "MazefuzzMain"


def java_names(source: str, path: Path) -> dict[str, str]:
    """Returns the values of the placeholders {public_class} and {main_class}."""
    java = grammar_for("java")
    assert java
    public_classes = [scope.name for scope in top_level_scopes(java, source) if "public" in scope.modifiers]
    mains = [
        each for each in definitions(java, source) if each.name == "main" and "void_type" in each.modifiers
    ]
    # If it cannot be parsed, the compiler says why.
    if not mains and not parse_text(java, source).has_error:
        raise InputError(f"{path}: it has no main method")

    with_main = ["$".join(scope.name for scope in main.scopes) for main in mains]
    preferred = (
        name for name in (_DRIVER_CLASS, *public_classes, _DEFAULT_CLASS, *with_main) if name in with_main
    )
    main_class = next(preferred, "") or _DEFAULT_CLASS
    if package := package_of(java, source):
        main_class = f"{text_of(operands(package)[-1])}.{main_class}"
    return {"public_class": public_classes[0] if public_classes else _DEFAULT_CLASS, "main_class": main_class}
