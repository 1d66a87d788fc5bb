"""Costs may be real numbers. This is how they are compared and written."""

USUAL_TOLERANCE = 1e-6
ROUNDING = 1e-12
"""The relative error of adding up the same costs in another order."""
_DECIMALS = 8


def relative_error(given: float, expected: float) -> float:
    """Below 1 it is the absolute error, as judges have it."""
    return abs(given - expected) / max(1, abs(expected))


def is_close(given: float, expected: float, tolerance: float = 0) -> bool:
    return given == expected or relative_error(given, expected) <= max(tolerance, ROUNDING)


def cost_text(cost: float, grouped: bool = False) -> str:
    """A whole number has no decimals. `grouped` puts commas between the thousands."""
    comma = "," if grouped else ""
    if isinstance(cost, int):
        return f"{cost:{comma}d}"
    return f"{cost:{comma}.{_DECIMALS}f}".rstrip("0").removesuffix(".")
