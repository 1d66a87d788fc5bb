"""Users' text stays text."""

import unicodedata


def as_text(text: str) -> str:
    """A solver's output or a file's name, with whatever could act on a reader spelled out."""
    return "".join(
        ascii(character)[1:-1]
        if character not in "\n\t" and unicodedata.category(character)[0] == "C"
        else character
        for character in text
    )


def as_line(text: str) -> str:
    return as_text(text).replace("\n", "\\n")
