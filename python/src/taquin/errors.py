"""The errors that the package raises."""


class Error(Exception):
    """Any error of taquin."""


class InputError(Error, ValueError):
    """Bad input. The message is the command line's, and `field` names the argument, if known."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class LimitError(Error):
    """The time or the memory ran out before there was any answer."""


class EngineError(Error):
    """The engine has failed, or was closed during a call. The next call starts another."""
