"""Errors meant for a user: the message gives the cause, what changed, and the next step."""


class Error(Exception):
    """The base of every error that puzzlehand raises on purpose."""

    exit_code = 1


class InputError(Error, ValueError):
    """A file, move or value that cannot be read."""


class Refusal(Error):
    """A call that is understood but not allowed, or bad usage. Nothing was changed."""

    exit_code = 2


class LimitError(Refusal):
    """Input beyond one of the limits in `puzzlehand.core.limits`."""


class BudgetSpent(Error):
    """A search or a level's allowance ran out."""

    exit_code = 3


class MissingExtra(Error, ImportError):
    """A feature whose optional packages are not installed."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(
            f"{feature} needs the '{extra}' extra. "
            f'In the puzzlehand checkout, run: pip install ".[{extra}]"'
        )


class MoveError(Error):
    """A key that could not be played or confirmed. `reason` is a code that scripts match."""

    def __init__(self, reason: str, message: str, *, key_sent: bool = False) -> None:
        super().__init__(message)
        self.reason = reason
        self.key_sent = key_sent
        """Whether the key may have reached the game all the same."""
