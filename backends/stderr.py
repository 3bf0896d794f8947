"""For runtimes whose exceptions hold only a status, while the reason goes to standard error."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile

# How a kernel that was prepared says, only as it runs, that it has no code for these types.
NO_KERNEL = re.compile(
    r"unsupported (\w+ ){0,2}type|not (currently |yet )?supported|not support type|type \w+ is unsupported"
    r"|only ((currently )?supports|.* are supported) .*\bgot\b|type != \w+ \(\w+ != FLOAT32\)",
    re.IGNORECASE,
)


@contextmanager
def captured_stderr() -> Iterator[Callable[[], str]]:
    """Yields a function that gives what was written so far, as one line."""
    with TemporaryFile() as log:

        def written() -> str:
            log.seek(0)
            return " ".join(log.read().decode(errors="replace").split())

        stderr = os.dup(2)
        os.dup2(log.fileno(), 2)
        try:
            yield written
        finally:
            os.dup2(stderr, 2)
            os.close(stderr)
