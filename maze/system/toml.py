"""Validates a TOML table against a msgspec Struct. An error names the key and what is wrong with it."""

import difflib
import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar, get_args

import msgspec

from mazefuzz.inputs.errors import InputError

Keys = TypeVar("Keys", bound=msgspec.Struct)


def wanted(description: str, **constraints: Any) -> msgspec.Meta:
    """Annotates the type of a key. The description completes the message "must be ..."."""
    if "pattern" in constraints:
        constraints["pattern"] = rf"\A(?:{constraints['pattern']})\Z"
    return msgspec.Meta(description=description, **constraints)


def checked(table: Mapping[str, Any], keys: type[Keys], elsewhere: Sequence[str] = ()) -> Keys:
    """Converts the table to the Struct `keys`. The keys in `elsewhere` are allowed, but not read."""
    known = [*keys.__struct_encode_fields__, *elsewhere]
    for key in table:
        if key not in known:
            raise InputError(unknown_key(key, known))
    try:
        return msgspec.convert(table, keys)
    except msgspec.ValidationError as error:
        location = re.search(r" - at `(?:key` in `)?\$\.([\w-]+)", str(error))
        if location is None:
            missing_key = str(error).split("`")[1]
            raise InputError(f"{missing_key}: missing, and it has no default") from None
        bad_key = location[1]
        raise invalid_value(keys, bad_key, table[bad_key]) from None


def invalid_value(keys: type[Keys], key: str, value: object) -> InputError:
    (field,) = (field for field in msgspec.structs.fields(keys) if field.encode_name == key)
    return InputError(f"{key}: must be {_description(field.type)}, not {value!r}")


def _description(annotation: Any) -> str:
    """Returns the outermost description that `wanted` put in the annotation, or ""."""
    parts = get_args(annotation)
    for part in reversed(parts):
        if isinstance(part, msgspec.Meta) and part.description:
            return part.description
    for part in parts:
        if inner := _description(part):
            return inner
    return ""


def unknown_key(key: str, known: list[str]) -> str:
    close = difflib.get_close_matches(key, known, n=1)
    hint = f"did you mean {close[0]!r}?" if close else f"the keys are {', '.join(known)}"
    return f"unknown key {key!r}; {hint}"
