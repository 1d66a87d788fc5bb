"""A compiler's flags: the language's, the user's and the sanitizers'."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mazefuzz.inputs.errors import InputError
from mazefuzz.runner.languages import Language
from mazefuzz.runner.options import RunOptions

_INCLUDE_FLAGS = ("-I", "-isystem", "-iquote", "-idirafter")
_FOLDER_FLAGS = (*_INCLUDE_FLAGS, "-L")
_FOLDER_PREFIX = re.compile("|".join(["-L(?:dependency|crate|native|framework|all)=", *_FOLDER_FLAGS]))
"""Rust lets -L say which kind of library the folder holds."""
_SANITIZED_START_SECONDS = 0.5


def configured(language: Language, options: RunOptions, folder: Path) -> Language:
    """Adds the user's flags. Their paths are made absolute from `folder`, since the build runs elsewhere."""
    given = _split(options.flags)
    if not language.takes_includes:
        # Such flags are meant for another program of the run, such as a validator in C++.
        given = [flag for flag in given if not _is_include(flag)]
    standard_options = set(map(_option_name, language.standards))
    if any(_option_name(flag) in standard_options for flag in given):
        language = replace(language, flags=without_standard(language), standards=[])
    flags = [_made_absolute(flag, folder) for flag in (*_joined(language.flags), *given)]
    return with_sanitizers(replace(language, flags=flags), options.sanitize)


def with_sanitizers(language: Language, asked: bool) -> Language:
    """Prepares the language for sanitizers, if the user asked with --sanitize or its flags name any."""
    if not language.is_sanitized(asked):
        return language
    added = [flag for flag in language.sanitize if asked or _option_name(flag) != "-fsanitize"]
    return replace(
        language,
        flags=[*language.flags, *added],
        # Sanitizers cannot be linked statically, and they report a stack overflow by themselves.
        warm_build=[command for command in language.warm_build if "-static" not in command],
        explain=[],
        patience=_SANITIZED_START_SECONDS,
    )


def include_flags(flags: str | None) -> str:
    return shlex.join(filter(_is_include, _split(flags)))


def include_folders(flags: Sequence[str]) -> list[Path]:
    return [Path(_folder_of(flag)) for flag in flags if _is_include(flag)]


def library_folders(flags: Sequence[str]) -> list[Path]:
    return [Path(_folder_of(flag)) for flag in flags if flag.startswith("-L") and _folder_of(flag)]


def without_folders(flags: Sequence[str]) -> list[str]:
    return [flag for flag in flags if not _folder_of(flag)]


def without_standard(language: Language) -> list[str]:
    return [flag for flag in language.flags if _option_name(flag) != _option_name(language.standards[0])]


def flags_to_try(language: Language) -> dict[str, list[str]]:
    """Returns the flags for each standard, in order. The default standard's key is an empty string."""
    others = {standard: [*without_standard(language), standard] for standard in language.standards}
    return {"": language.flags} | others


def _split(flags: str | None) -> list[str]:
    try:
        return _joined(shlex.split(flags or ""))
    except ValueError as error:
        raise InputError(f"--flags: {error}") from None


def _joined(words: Sequence[str]) -> list[str]:
    """`-I vendor` becomes `-Ivendor`, so that each flag is one word."""
    flags: list[str] = []
    for word in words:
        if flags and flags[-1] in _FOLDER_FLAGS and not word.startswith("-"):
            flags[-1] += word
        else:
            flags.append(word)
    return flags


def _folder_of(flag: str) -> str:
    """Returns the folder that the flag names, or an empty string."""
    prefix = _FOLDER_PREFIX.match(flag)
    return flag[prefix.end() :] if prefix else ""


def _is_include(flag: str) -> bool:
    return flag.startswith(_INCLUDE_FLAGS) and bool(_folder_of(flag))


def _made_absolute(flag: str, folder: Path) -> str:
    named = _folder_of(flag)
    return flag.removesuffix(named) + str(folder / named) if named else flag


def _option_name(flag: str) -> str:
    return flag.partition("=")[0]
