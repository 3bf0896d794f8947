"""A progress bar on a terminal, and plain lines elsewhere."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from opconform.text import printable

_SECONDS_BETWEEN_LINES = 5.0


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print(printable(record.getMessage()), file=sys.stderr)  # looked up each time: a bar replaces it


def show_notes() -> None:
    """Print what a session says while it waits. The Python API stays silent."""
    logger = logging.getLogger("opconform")
    logger.setLevel(logging.INFO)
    logger.addHandler(_Notes())


@contextmanager
def show_progress() -> Iterator[Callable[[int, int], None]]:
    if not sys.stderr.isatty():
        yield now_and_then(lambda done, total: f"{done:,} of {total:,} cases")
        return
    from rich import progress
    from rich.console import Console

    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), "cases", progress.TimeRemainingColumn())
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def now_and_then(line: Callable[[int, int], str]) -> Callable[[int, int], None]:
    """Prints the line for two counts, unless it has only just done so."""
    last = time.monotonic()

    def report(first: int, second: int) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            print(line(first, second), file=sys.stderr)

    return report
