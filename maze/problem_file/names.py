"""Which built-in problem a user means by a URL or a loosely written name."""

import difflib
import re
from collections.abc import Sequence

from mazefuzz.inputs.errors import InputError
from mazefuzz.maze.problem import Problem

_MOST_SUGGESTIONS = 3


def is_url(text: str) -> bool:
    return bool(re.match(r"(?i)https?://", text))


def find_problem(text: str, problems: Sequence[Problem]) -> Problem:
    for problem in problems:
        has_url = any(_is_same_page(text, url) for url in problem.urls)
        if has_url or _normalized(text) == _normalized(problem.name):
            return problem
    advice = (
        "`mazefuzz problems` lists them all; for any other, give a TOML file, or --sample and --reference"
    )
    if is_url(text):
        raise InputError(f"no built-in problem is at {text}. {advice}")
    near = _nearest(text, problems)[:_MOST_SUGGESTIONS]
    hint = f" Did you mean {' or '.join(near)}?" if near else ""
    raise InputError(f"unknown problem {text!r}.{hint} {advice}")


def _is_same_page(text: str, url: str) -> bool:
    """Whether `text` is the URL, perhaps followed by a subpage, a query or a fragment."""
    return bool(re.match(re.escape(_address(url)) + r"(?:[/?&#]|$)", _address(text)))


def _address(url: str) -> str:
    return re.sub(r"^(?:https?://)?(?:www\.)?", "", url.strip().lower()).rstrip("/")


def _normalized(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _nearest(text: str, problems: Sequence[Problem]) -> list[str]:
    """Returns the names that match by number, or else by words of the title, or else by spelling."""
    names = [problem.name for problem in problems]
    if number := re.search(r"[0-9]{3,}", text):
        by_number = [name for name in names if number[0] in re.findall(r"[0-9]+", name)]
        if by_number:
            return by_number
    words = _normalized(text)
    if len(words) > 3:
        by_title = [problem.name for problem in problems if words in _normalized(problem.title)]
        if by_title:
            return by_title
    return difflib.get_close_matches(text.lower(), names, n=1)
