"""Finding the operators that a backend declines by their name alone, so that their cases need not be drawn for it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from opconform.core.case import Case


class Operators(NamedTuple):
    """A request to a worker. It answers with the reply that every case would get, for those that it declines."""

    names: tuple[str, ...]


class _LookedFurther(BaseException):
    """A backend's own `except Exception` does not catch it."""


def declined_by_name(run: Callable[[Case], object], op: str) -> NotImplementedError | None:
    """Offer a case of which only `op` can be read. If that is enough to decline it, the same holds for every case."""
    read = []

    class NameOnly(Case):
        def __getattribute__(self, name: str) -> Any:
            if name == "op":
                return op
            read.append(name)
            raise _LookedFurther

    try:
        run(object.__new__(NameOnly))
    except NotImplementedError as refusal:
        return None if read else refusal
    except (_LookedFurther, Exception):
        pass
    return None
