"""The table of languages, and a user's changes to it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Annotated, Any

import msgspec

from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.problem_file.loader import read_toml
from mazefuzz.maze.system.toml import unknown_key

GUESTS = Path(__file__).parent / "guests"
_STOP_SIGNALS = ("SIGABRT", "SIGINT", "SIGQUIT", "SIGTERM", "SIGUSR1", "SIGUSR2")
_NON_NEGATIVE = Annotated[float, msgspec.Meta(ge=0)]
_TYPE_DESCRIPTIONS: dict[object, str] = {
    str: "a string",
    bool: "true or false",
    float: "a number, 0 or more",
    list[str]: "a list of words",
    list[list[str]]: "a list of words",
    dict[str, str]: "a table of strings",
}


@dataclass(frozen=True)
class Language:
    """One entry of languages.toml. docs/languages.md explains the fields."""

    name: str = ""
    suffixes: list[str] = field(default_factory=list)
    tool: str = ""
    install: str = ""
    version: str = "--version"
    flags: list[str] = field(default_factory=list)
    standards: list[str] = field(default_factory=list)
    sanitize: list[str] = field(default_factory=list)
    file_name: str = ""
    companions: list[str] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)
    driver: str = ""
    driver_environment: dict[str, str] = field(default_factory=dict)
    in_place: bool = False
    build: list[list[str]] = field(default_factory=list)
    link: list[list[str]] = field(default_factory=list)
    warning: str = ""
    grave_warning: str = ""
    checking_flags: list[str] = field(default_factory=list)
    debug_flags: list[str] = field(default_factory=list)
    debug_arguments: list[str] = field(default_factory=list)
    debug_environment: dict[str, str] = field(default_factory=dict)
    stop_signals: list[str] = field(default_factory=list)
    run: list[str] = field(default_factory=lambda: ["{build}/program"])
    precompiled_header: str = ""
    prebuild: list[list[str]] = field(default_factory=list)
    warm_source: list[str] = field(default_factory=list)
    warm_build: list[list[str]] = field(default_factory=list)
    warm: list[str] = field(default_factory=list)
    explain: list[str] = field(default_factory=list)
    fast_path: str = "warm server"
    imports: str = ""
    list_sources: list[list[str]] = field(default_factory=list)
    dependency: str = ""
    search_paths: list[str] = field(default_factory=list)
    build_variables: list[str] = field(default_factory=list)
    takes_includes: bool = True
    environment: dict[str, str] = field(default_factory=dict)
    time_factor: float = 1.0
    time_extra: float = 0.0
    memory_factor: float = 1.0
    memory_bonus: float = 0.0
    memory_extra: float = 0.0
    patience: float = 0.04

    def is_sanitized(self, asked: bool) -> bool:
        """`asked` says whether the user gave --sanitize."""
        has_sanitizer_flag = any(flag.startswith("-fsanitize=") for flag in self.flags)
        return bool(self.sanitize) and (asked or has_sanitizer_flag)


def load_languages(overrides: Mapping[str, Mapping[str, Any]]) -> dict[str, Language]:
    built_in = read_toml(Path(__file__).parent / "languages.toml")
    languages: dict[str, Language] = {}
    for name, entry in (*built_in.items(), *overrides.items()):
        language = _read_entry(name, entry, languages)
        languages.pop(name, None)  # A changed language moves to the end, where it wins a shared suffix.
        languages[name] = language
    return languages


def _read_entry(name: str, entry: object, earlier: Mapping[str, Language]) -> Language:
    if not isinstance(entry, Mapping):
        raise InputError(f"languages.{name}: must be a table")
    changes = {key: _checked_value(name, key, value) for key, value in entry.items()}
    like = changes.pop("like", name)
    if like != name and like not in earlier:
        raise InputError(f"languages.{name}.like: {like!r} is not one of {', '.join(earlier)}")
    base = earlier.get(like, Language())
    language = replace(base, name=name, **(_cleared_steps(base, changes) | changes))
    if not language.tool or not language.suffixes:
        raise InputError(f"languages.{name}: needs a tool and suffixes")
    if unknown := set(language.stop_signals) - set(_STOP_SIGNALS):
        known = ", ".join(_STOP_SIGNALS)
        raise InputError(f"languages.{name}.stop_signals: {min(unknown)} is not one of {known}")
    return language


def _cleared_steps(base: Language, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Returns empty values for the inherited steps that would not fit the user's own command."""
    if "build" in changes and base.warm_build:
        return {
            "link": [],
            "precompiled_header": "",
            "warm_source": [],
            "warm_build": [],
            "warm": [],
            "explain": [],
        }
    return {"warm": [], "explain": [], "debug_arguments": []} if "run" in changes else {}


def language_of(path: Path, languages: Mapping[str, Language]) -> Language | None:
    """Later entries win, so a user's language can take over a suffix."""
    for suffix in (path.suffix, path.suffix.lower()):
        for language in reversed(list(languages.values())):
            if suffix in language.suffixes:
                return language
    return None


def _checked_value(name: str, key: str, value: Any) -> Any:
    """Where a list of commands is expected, a single command becomes a list of one."""
    types = {"like": str} | {entry.name: entry.type for entry in fields(Language) if entry.name != "name"}
    if key not in types:
        raise InputError(f"languages.{name}: {unknown_key(key, list(types))}")
    wanted = types[key]
    is_list_of_words = isinstance(value, list) and value and isinstance(value[0], str)
    checked = [value] if wanted == list[list[str]] and is_list_of_words else value
    try:
        msgspec.convert(checked, _NON_NEGATIVE if wanted is float else wanted)
    except msgspec.ValidationError:
        description = _TYPE_DESCRIPTIONS[wanted]
        raise InputError(f"languages.{name}.{key}: must be {description}, not {value!r}") from None
    return checked


def fill(template: str, values: Mapping[str, object]) -> str:
    """Replaces the placeholders that are in `values`, and leaves all other braces alone."""
    return re.sub(r"\{(\w+)\}", lambda match: str(values.get(match[1], match[0])), template)


def fill_command(command: Sequence[str], values: Mapping[str, object], flags: Sequence[str]) -> list[str]:
    """The word "{flags}" becomes any number of words."""
    filled: list[str] = []
    for word in command:
        filled += flags if word == "{flags}" else [fill(word, values)]
    return filled
