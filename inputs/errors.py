"""The errors that mazefuzz raises on purpose."""


class InputError(ValueError):
    """The job cannot be done with what the user gave. The message names the cause."""


class TooManyStatesError(InputError):
    """A maze has more (cell, keys) states than a stated limit."""


class StaleReferenceError(InputError):
    """A reference answered one way on its fast path and another in a fresh process."""


class HarnessError(Exception):
    """A fault in mazefuzz itself: an oracle raised an exception, or two oracles disagree."""

    def __init__(self, message: str, maze_text: str = "") -> None:
        super().__init__(message, maze_text)
        self.message = message
        self.maze_text = maze_text

    def __str__(self) -> str:
        return f"{self.message}\n{self.maze_text}".strip()
