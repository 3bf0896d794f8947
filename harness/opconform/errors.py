"""What can go wrong, by whose fault it is."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path


class UserError(Exception):
    """The command, a spec or the set-up is wrong. The message names the cause and the fix; the exit status is 2."""


class UnreadConfig(UserError):
    """The default backends would run, although the project's configuration names others."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.cause = f"{path} names backends, but this run does not read it and would test opconform's own"
        super().__init__(f"{self.cause}; choose it with --config, or name backends with -b")


class HarnessFault(UserError):
    """opconform or a plugin went wrong. No backend is to blame, so the run stops and gives no verdict."""


class InvalidCase(ValueError):
    """A case breaks a rule of its operator.

    `where` leads from the case to the part at fault, such as `("attrs", "kernel")`, to find its line in a spec.
    """

    def __init__(self, message: str, *where: str | int) -> None:
        super().__init__(message)
        self.where = where


class TooLarge(InvalidCase):
    """A case is past a stated limit. A matrix does not skip it, and `reject` does not excuse it."""


class Refused(NotImplementedError):
    """A runtime looked at the case and declined it before running.

    That makes a valid case `unsupported`, and is the right answer to a `reject` case.
    """


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The fix for an unknown name: the nearest known one, or else all of them."""
    known = list(choices)
    if near := get_close_matches(word, known, n=1):
        return f"did you mean '{near[0]}'?"
    return f"choose from {', '.join(known)}" if known else "remove it"


def not_installed(module: str | None, extra: str) -> UserError:
    return UserError(f"{module} is not installed; run: pip install 'opconform[{extra}]'")
