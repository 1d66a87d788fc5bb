"""Writes a number with its noun, as in "1 row" and "2 rows"."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
