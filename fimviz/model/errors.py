"""Errors that a user can mend. Each message is one plain sentence that names the cause and the mend."""


class FimvizError(ValueError):
    """Bad input or a bad setting. The command and the pages show the message and no traceback."""


class TooLargeError(FimvizError):
    """A job past a stated limit. `min_count` is a threshold that fits, where one is known."""

    def __init__(self, message: str, min_count: int | None = None) -> None:
        super().__init__(message)
        self.min_count = min_count
