"""The line to a program that holds the runner: records down its standard input, reports up its standard output."""

import os
import select
import signal
import subprocess
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from opconform.errors import UserError
from opconform.execute import places
from opconform.formats.c.record import MARK, Outcome, Report, from_line, is_report

_BACKTRACE = places.MARK.encode()
_KEPT_BYTES = 2**16  # of what is printed between two reports
_EXIT_SECONDS = 2.0


class Link:
    """The program stays in the worker's process group, so whatever stops the worker stops it too."""

    def __init__(self, command: Sequence[str], image: Path, folder: Path | None = None, env: Mapping[str, str] = {}):
        self._image = os.fsencode(image)
        self.printed = b""  # besides the last report, since the one before
        self._name = Path(command[0]).name
        self._numbers = count()
        self._unsent = memoryview(b"")
        self._lines: deque[bytes] = deque()
        self._partial = bytearray()
        self._input, self._output, self._process = _start(command, folder, {**os.environ, **env})

    def send(self, data: bytes) -> None:
        """The bytes leave during `receive`, as fast as the program takes them."""
        self._unsent = memoryview(bytes(self._unsent) + data)

    def receive(self) -> Report:
        """Whatever else the program prints goes to our own output, which is the case's log."""
        self.printed = b""
        while (line := self._next_line()) is not None:
            if is_report(line):
                return from_line(line, next(self._numbers))
            self._pass_on(line)
        self._pass_on(bytes(self._partial))
        return Report(Outcome.CRASHED, payload=self._how_it_ended().encode())

    def close(self, patience: float = 0) -> None:
        if self._unsent:  # the end of the batch
            self._write()
        os.close(self._input)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(patience)
        self._process.kill()
        self._process.wait()
        os.close(self._output)

    def _next_line(self) -> bytes | None:
        while not self._lines:
            readable, writable, _ = select.select([self._output], [self._input] if self._unsent else [], [])
            if writable:
                self._write()
            if readable and not self._read():
                return None
        return self._lines.popleft()

    def _write(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._input, self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:  # it has ended, or reads its cases from a file
            self._unsent = memoryview(b"")

    def _read(self) -> bool:
        chunk = os.read(self._output, 2**16)
        self._partial += chunk
        if b"\n" in chunk:
            *lines, self._partial = self._partial.split(b"\n")
            self._lines.extend(map(bytes, lines))
        elif len(self._partial) > _KEPT_BYTES and not self._partial.startswith(MARK):
            del self._partial[1:-_KEPT_BYTES]  # a kernel may print without end
        return bool(chunk)

    def _pass_on(self, line: bytes) -> None:
        if line.startswith(_BACKTRACE):  # a bare-metal program does not know its own path
            line = line.replace(_BACKTRACE, b"%b\t%b" % (_BACKTRACE, self._image))
        if line.strip() and not line.endswith(b"has no peer"):  # QEMU, of a network card that nothing uses
            os.write(2, line + b"\n")
            self.printed = (self.printed + line + b"\n")[-_KEPT_BYTES:]

    def _how_it_ended(self) -> str:
        try:
            code = self._process.wait(_EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            return f"{self._name} closed its output"
        if -code in set(signal.Signals):
            return f"killed by {signal.Signals(-code).name} ({signal.strsignal(-code)})"
        return f"the process exited with status {code}"


def _start(
    command: Sequence[str], folder: Path | None, env: Mapping[str, str]
) -> tuple[int, int, subprocess.Popen[bytes]]:
    (their_input, our_input), (our_output, their_output) = os.pipe(), os.pipe()
    try:
        process = subprocess.Popen(
            command, cwd=folder, env=env, stdin=their_input, stdout=their_output, stderr=their_output
        )
    except OSError as error:
        os.close(our_input)
        os.close(our_output)
        raise UserError(f"cannot run {command[0]}: {error.strerror}") from None
    finally:
        os.close(their_input)
        os.close(their_output)
    os.set_blocking(our_input, False)
    return our_input, our_output, process
