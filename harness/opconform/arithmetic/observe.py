"""A way to watch the roundings inside a step, which is how `opconform show --at` sees them."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar, cast

_F = TypeVar("_F", bound=Callable[..., Any])

# If set, it is given each observed function with its arguments, and makes the call itself.
OBSERVER: ContextVar[Callable[..., Any] | None] = ContextVar("observer", default=None)


def observed(function: _F) -> _F:
    """For a function that works element by element."""

    @wraps(function)
    def call(*arguments: Any) -> Any:
        observer = OBSERVER.get()
        return function(*arguments) if observer is None else observer(function, *arguments)

    return cast(_F, call)
