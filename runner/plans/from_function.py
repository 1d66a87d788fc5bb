"""Makes the Plan for a function in Python or JavaScript. It runs in a process of its own."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import cloudpickle

from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.input import Case
from mazefuzz.maze.outcome import Kind
from mazefuzz.maze.problem import Problem
from mazefuzz.maze.text.answer_readers import ReturnedReader
from mazefuzz.maze.text.writer import arguments
from mazefuzz.runner.build.cache import cached_folder, digest
from mazefuzz.runner.build.source_files import read_sources
from mazefuzz.runner.build.tools import find_tool, version_line, version_of
from mazefuzz.runner.history import CASES_PER_SERVER
from mazefuzz.runner.languages import GUESTS, Language, load_languages
from mazefuzz.runner.options import RunOptions
from mazefuzz.runner.plans.launch import CallFormat, make_plan
from mazefuzz.runner.program import Plan, Program
from mazefuzz.runner.traceback.user_files import UserFiles

FUNCTION_FILES = (".py", ".js", ".mjs", ".cjs")
_LEAST_LOAD_SECONDS = 10


class _Host(NamedTuple):
    """How to start the guest that calls the function."""

    language: Language
    values: Mapping[str, object]
    arguments: list[str]


def pickle_function(function: Callable[..., object]) -> bytes:
    """Pickles it by value where possible, so that running it does not import the caller's whole module."""
    module = sys.modules.get(getattr(function, "__module__", None) or "")
    by_value = module is not None and module.__name__ not in cloudpickle.list_registry_pickle_by_value()
    if by_value:
        cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(function))
    except Exception as error:
        raise InputError(f"cannot send {function!r} to another process: {error}") from None
    finally:
        if by_value:
            cloudpickle.unregister_pickle_by_value(module)


def plan_pickled(pickled: bytes, problem: Problem, options: RunOptions) -> Plan:
    """Only the Python that pickled a function can load it, so the language's `tool` plays no part."""
    key = digest(pickled)
    folder = cached_folder(key, lambda draft: (draft / "function").write_bytes(pickled))
    python = load_languages(options.languages)["python"]
    host = _python_host(python, sys.executable, ["pickle", str(folder / "function"), ""], sys.path)
    return _plan_calls("the function", host, key, problem, options)


def plan_named(where: str, function: str, folder: Path, problem: Problem, options: RunOptions) -> Plan:
    """`where` is a file or a module, and `folder` is the user's working folder."""
    path, is_file = module_file(where, folder), where.endswith(FUNCTION_FILES)
    if is_file and not path:
        raise InputError(f"{where}: no such file")
    is_python = not path or path.suffix == ".py"
    language = load_languages(options.languages)["python" if is_python else "javascript"]
    tool = find_tool(language, Path(where))
    if not (path and is_file):
        own_packages = sys.path if tool == sys.executable else []
        search_path = [str(folder), *options.python_path, *own_packages]
        host = _python_host(language, tool, ["module", where, function], search_path)
    elif is_python:
        host = _python_host(language, tool, ["file", str(path), function], [path.parent, folder])
    else:
        host = _node_host(language, tool, path, function)

    sources = read_sources(path, language, [folder] if is_python else []) if path else {}
    fingerprint = digest(function, list(sources.values()), version_line(version_of(tool, language)))
    plan = _plan_calls(f"{where}:{function}", host, fingerprint, problem, options)
    files = UserFiles(sources, main_name=where if is_file else "")
    return plan._replace(sources=sources, debugging=plan.debugging._replace(files=files))


def module_file(where: str, folder: Path) -> Path | None:
    """Finds the file of a module, or a file by its name, without importing anything."""
    if where.endswith(FUNCTION_FILES):
        candidates = [folder / where]
    else:
        candidates = []
        for root in (str(folder), *sys.path):
            stem = Path(root, *where.split("."))
            candidates += [stem.parent / f"{stem.name}.py", stem / "__init__.py"]
    return next((path.absolute() for path in candidates if path.is_file()), None)


def _python_host(python: Language, tool: str, target: list[str], search_path: Iterable[str | Path]) -> _Host:
    """`target` is what `load` in guests/function_driver.py takes."""
    warm = ["{tool}", "{flags}", "{guests}/function_host.py"] if python.warm else []
    folders = os.pathsep.join(str(Path(entry).absolute()) for entry in search_path)
    values = {"tool": tool, "source": GUESTS / "function_driver.py"}
    return _Host(replace(python, warm=warm), values, [*target, folders])


def _node_host(node: Language, tool: str, path: Path, function: str) -> _Host:
    language = replace(node, run=[*node.run, "fresh"], warm=[*node.run, "warm"] if node.warm else [])
    values = {"tool": tool, "source": GUESTS / "function_host.cjs", "folder": path.parent}
    return _Host(language, values, [str(path), function])


def _plan_calls(name: str, host: _Host, fingerprint: str, problem: Problem, options: RunOptions) -> Plan:
    environment = host.language.environment | {"MAZEFUZZ_CASES_PER_SERVER": str(CASES_PER_SERVER)}
    plan = make_plan(
        problem,
        replace(options, input_as_argument=False, input_file=None, output_file=None),
        replace(host.language, environment=environment),
        fingerprint=fingerprint,
        values=host.values,
        arguments=host.arguments,
        call_format=CallFormat(_function_input, ReturnedReader(problem, options.as_text)),
    )
    _require_loadable(plan, name)
    return plan._replace(is_called=True, takes_sequences=True, keeps_state=True)


def _function_input(case: Case) -> str:
    return "".join(call_text(arguments(maze)) for maze in case)


def call_text(values: list[object]) -> str:
    return json.dumps(values) + "\n"


def _require_loadable(plan: Plan, name: str) -> None:
    """Loads the function without calling it. A failure to load is an error of usage, not a finding."""
    with closing(Program(name, plan)) as program:
        no_calls = ()
        (outcome,) = program.run([no_calls], fresh=True, seconds=max(plan.time_limit, _LEAST_LOAD_SECONDS))
    if outcome and outcome.failure:
        error_lines = outcome.stderr.strip().splitlines() if outcome.failure == Kind.CRASH else []
        raise InputError(f"cannot load {name}: {error_lines[-1] if error_lines else outcome.detail}")
