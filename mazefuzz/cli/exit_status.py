"""What the exit status of a command means."""

from enum import IntEnum


class ExitStatus(IntEnum):
    PASSED = 0
    FOUND_A_FAULT = 1
    NOT_CHECKED = 2
    """Bad usage or input, a solver that cannot be built, or results that cannot be saved."""
    OUR_FAULT = 3
    """A bug in mazefuzz, such as two oracles that disagree."""
    ONLY_QUESTIONS = 4
    """The only findings are on inputs that the statement may forbid."""
    INTERRUPTED = 130
