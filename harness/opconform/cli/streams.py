"""Standard output and error that never raise, so that a full disk or a reader who has left changes no verdict."""

import io
import os
import sys
from typing import Any


class Stream(io.FileIO):
    """It drops what it cannot write."""

    failure = ""  # why output was lost that somebody still wanted

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:  # as after `| head`
            pass
        except OSError as error:
            self.failure = str(error.strerror)
        return len(data)


def guard_streams() -> Stream:
    """Replace `sys.stdout` and `sys.stderr`, and return what is under the first."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:  # it was closed, and the next file would get its output
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
    output, errors = (Stream(descriptor, "w", closefd=False) for descriptor in (1, 2))
    encoding = getattr(sys.stdout, "encoding", None)
    sys.stdout, sys.stderr = (
        io.TextIOWrapper(io.BufferedWriter(stream), encoding, "backslashreplace", line_buffering=True)
        for stream in (output, errors)
    )
    return output
