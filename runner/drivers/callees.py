"""Writes the expression that calls a method, whichever classes, modules or namespaces it is defined in."""

from mazefuzz.runner.syntax.definitions import Definition


def in_c(method: Definition) -> str:
    path = "::".join(scope.name for scope in method.scopes)
    if method.scopes and method.scopes[-1].kind != "namespace":
        return f"(new class {path}())->{method.name}"
    return f"{path}::{method.name}" if path else method.name


def in_java(method: Definition) -> str:
    instance = path = ""
    for scope in method.scopes:
        path = f"{path}.{scope.name}".lstrip(".")
        needs_outer_instance = instance and "static" not in scope.modifiers
        instance = f"{instance}.new {scope.name}()" if needs_outer_instance else f"new {path}()"
    return f"{instance}.{method.name}"


def in_kotlin(method: Definition) -> str:
    if not method.scopes:
        return method.name
    path = ".".join(scope.name for scope in method.scopes)
    return f"{path}().{method.name}" if method.scopes[-1].kind == "class" else f"{path}.{method.name}"


def in_rust(method: Definition) -> str:
    return "::".join([*(scope.name for scope in method.scopes), method.name])


def in_javascript(method: Definition) -> str:
    if not method.scopes:
        return method.name
    scope = method.scopes[-1]
    if scope.kind == "owner":
        return f"module.exports.{method.name}"
    return (
        f"{scope.name}.{method.name}" if "static" in method.modifiers else f"new {scope.name}().{method.name}"
    )


def in_python(method: Definition) -> str:
    return f"{method.scopes[0].name}().{method.name}" if method.scopes else method.name
