"""Makes the Plan for a program that needs no build: an executable, or a `--cmd`."""

import os
import re
import shlex
import shutil
from dataclasses import replace
from pathlib import Path

from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.problem import Problem
from mazefuzz.runner.build.cache import digest
from mazefuzz.runner.build.source_files import read_sources
from mazefuzz.runner.languages import Language, language_of, load_languages
from mazefuzz.runner.limits import UNKNOWN_LANGUAGE
from mazefuzz.runner.options import RunOptions
from mazefuzz.runner.plans.launch import make_plan
from mazefuzz.runner.plans.loaded_files import contents_digest
from mazefuzz.runner.program import Plan
from mazefuzz.runner.traceback.reruns import Debugging
from mazefuzz.runner.traceback.user_files import UserFiles

_WORD = re.compile(r"""(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\|&;<>()])+""")
_NEEDS_SHELL = re.compile(r"[|&;<>()$`*?~\n]|^\s*\w+=")
_QUOTED = re.compile(r"""'[^']*'|"[^"$`]*\"""")
_SHELLS = ("sh", "bash", "dash", "zsh")


def plan_executable(path: Path, problem: Problem, options: RunOptions) -> Plan:
    if not os.access(path, os.X_OK):
        languages = load_languages(options.languages).values()
        known = " ".join(suffix for language in languages for suffix in language.suffixes)
        raise InputError(f"{path.name} is neither executable nor a source in a known language ({known})")
    with path.open("rb") as stream:
        is_script = stream.read(2) == b"#!"
    # A native executable gets the limits of C.
    language = replace(UNKNOWN_LANGUAGE if is_script else Language(name="c"), run=[str(path)])
    return make_plan(problem, options, language, fingerprint=_fingerprint([str(path)]))


def plan_command(command: str, folder: Path, problem: Problem, options: RunOptions) -> Plan:
    try:
        shlex.split(command)  # This finds a quote that is not closed.
        absolute_command = _with_absolute_paths(command, folder)
        words = shlex.split(absolute_command)
    except ValueError as error:
        raise InputError(f"--cmd {command!r}: {error}") from None
    if not words:
        raise InputError("--cmd is empty")
    if _NEEDS_SHELL.search(_QUOTED.sub("", command)):
        script = f'{absolute_command} "$@"' if options.input_as_argument else absolute_command
        run = ["/bin/sh", "-c", script, "sh"]
    elif shutil.which(words[0]):
        run = words
    else:
        raise InputError(f"--cmd: {words[0]} is not an executable file, nor a command on the PATH")
    # `python -m` and `java Main` look in the working folder, but the program will run in a scratch folder.
    environment = {
        name: os.pathsep.join(filter(None, (os.environ.get(name), str(folder))))
        for name in ("PYTHONPATH", "CLASSPATH")
    }
    environment |= {"PYTHONDONTWRITEBYTECODE": "1"}
    language = replace(UNKNOWN_LANGUAGE, run=run, environment=environment)
    plan = make_plan(problem, options, language, fingerprint=_fingerprint(words))
    sources = _sources(words, options)
    return plan._replace(sources=sources, debugging=Debugging(language, UserFiles(sources)))


def _with_absolute_paths(command: str, folder: Path) -> str:
    """Makes each word that names an existing file absolute, even inside `sh -c '...'`."""
    earlier_words = ["", ""]

    def absolute(match: re.Match[str]) -> str:
        word = "".join(shlex.split(match[0]))
        program, option = earlier_words[-2:]
        earlier_words.append(word)
        if option == "-c" and Path(program).name in _SHELLS:
            return shlex.quote(_with_absolute_paths(word, folder))
        symbol_before = command[: match.start()].rstrip()[-1:]
        is_found_on_the_path = symbol_before in ("", "|", ";", "&", "(") and "/" not in word
        is_module, is_output = option == "-m", symbol_before == ">"
        if not word or is_found_on_the_path or is_module or is_output:
            return match[0]
        return shlex.quote(str(folder / word)) if os.path.exists(folder / word) else match[0]  # noqa: PTH110

    return _WORD.sub(absolute, command)


def _sources(words: list[str], options: RunOptions) -> dict[Path, bytes]:
    """Reads the scripts that a command names."""
    languages = load_languages(options.languages)
    sources: dict[Path, bytes] = {}
    for word in words:
        if os.path.isfile(word) and (language := language_of(Path(word), languages)):  # noqa: PTH113
            sources |= read_sources(Path(word), language)
    return sources


def _fingerprint(words: list[str]) -> str:
    """A word that names a file stands for the file's name and content, wherever the file is."""
    return digest([contents_digest({Path(word)}) if os.path.isfile(word) else word for word in words])  # noqa: PTH113
