"""How two runs differ in what decided their verdicts."""

from collections.abc import Iterator, Mapping

from opconform.core.comparison import Difference
from opconform.core.result import Run

GOLDENS = "the goldens"


def differences(old: Run, new: Run) -> Iterator[Difference]:
    """Of the runs, and of the backends that they share. There are none if either does not record its origin."""
    if old.origin is None or new.origin is None:
        return
    yield from _between(old.origin, new.origin)
    before = {backend.name: backend for backend in old.backends}
    for backend in new.backends:
        yield from _between(before.get(backend.name, backend).origin, backend.origin, f" of backend {backend.name}")


def _between(old: Mapping[str, str], new: Mapping[str, str], whose: str = "") -> Iterator[Difference]:
    for name in {**old, **new}:
        if old.get(name) != new.get(name):
            yield Difference(name + whose, old.get(name, "none"), new.get(name, "none"))
