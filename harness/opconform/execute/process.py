"""A forked process that serves one backend: its pipes, its log, and how it ended."""

import contextlib
import fcntl
import os
import pickle
import resource
import select
import signal
import sys
import time
import traceback
from collections import deque
from dataclasses import replace
from functools import lru_cache
from multiprocessing.connection import Pipe
from typing import Any, NoReturn

from opconform.core.case import Case
from opconform.core.result import Reply
from opconform.execute.backend import Clock, ModelRequest
from opconform.execute.declined import Operators
from opconform.execute.discovery import Source
from opconform.execute.messages import from_bytes
from opconform.execute.serve import END_OF_CASE, serve

LOG_BYTES = 2000  # kept of each case's output
_POLL_SECONDS = 0.2


class Process:
    """Forked, so a restart costs only the backend's own imports. The parent is an executor, which has no threads."""

    def __init__(self, source: Source) -> None:
        self._connection, theirs = Pipe()
        self._log, log = os.pipe()
        lifeline, self._lifeline = os.pipe()
        self._exit_code: int | None = None
        self.is_lost = False  # it died or hung; a crash that it reports itself, such as an emulator's, is neither
        self._parts: deque[bytes] = deque([b""])  # of the log, by case; the last one is still growing
        self._pid = os.fork()
        if not self._pid:
            _become_worker(source, theirs, log, lifeline)
        with contextlib.suppress(OSError):
            os.setpgid(self._pid, self._pid)  # a group of its own, to stop whatever it starts
        theirs.close()
        os.close(log)
        os.close(lifeline)
        os.set_blocking(self._log, False)

    def send(self, request: tuple[Case, ...] | ModelRequest | Operators) -> None:
        """Send a request. Cases go without any hint of their answers."""
        content = _pickled(request) if isinstance(request, ModelRequest | Operators) else _pickled_blind(request)
        with contextlib.suppress(OSError):  # `receive` will say how it died
            self._connection.send_bytes(content)

    def let_replies_gather(self, seconds: float) -> None:
        """To be woken for each reply costs about as much as a small case does, so sleep through several."""
        if not select.select([self._connection], [], [], 0)[0]:
            time.sleep(seconds)

    def receive(self, seconds: float) -> Any:
        """The next message, or the reply that stands for a crash or a timeout."""
        deadline = time.monotonic() + seconds
        watched = [self._connection.fileno(), self._log]
        while True:
            ready = select.select(watched, [], [], max(0, min(_POLL_SECONDS, deadline - time.monotonic())))[0]
            if self._log in ready and not self._read_log():
                watched.remove(self._log)
            if self._connection.fileno() in ready:
                try:
                    return self._with_log(from_bytes(self._connection.recv_bytes()))
                except (EOFError, OSError):
                    watched.remove(self._connection.fileno())
                    self._wait(min(seconds, 1.0))
            if self._wait(0) and not (self._connection.fileno() in watched and self._connection.poll()):
                self.is_lost = True
                return self._with_log(Reply("crash", message=self._how_it_ended()))
            if time.monotonic() >= deadline:
                self.is_lost = True
                return self._with_log(Reply("timeout", message=f"no answer within {seconds:g} s"))

    def kill(self) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._pid, signal.SIGKILL)

    def close(self) -> None:
        if self._exit_code is None:
            os.kill(self._pid, signal.SIGKILL)  # it may have left its group
            os.waitpid(self._pid, 0)
        self._connection.close()
        os.close(self._log)
        os.close(self._lifeline)

    def _wait(self, seconds: float) -> bool:
        """Whether the process has ended, or does so in this time."""
        deadline = time.monotonic() + seconds
        while self._exit_code is None:
            pid, status = os.waitpid(self._pid, os.WNOHANG)
            if pid:
                self._exit_code = os.waitstatus_to_exitcode(status)
            elif time.monotonic() >= deadline:
                return False
            else:
                time.sleep(0.001)
        return True

    def _how_it_ended(self) -> str:
        code = self._exit_code or 0
        if code >= 0:
            return f"the process exited with status {code}"
        name = signal.Signals(-code).name if -code in set(signal.Signals) else f"signal {-code}"
        return f"killed by {name} ({signal.strsignal(-code)})"

    def _read_log(self) -> bool:
        """Take in what is waiting, keeping only the end of each case's part. False at the end of the file."""
        try:
            chunk = os.read(self._log, 2**20)
        except BlockingIOError:
            return True
        self._parts.extend(part[-LOG_BYTES:] for part in (self._parts.pop() + chunk).split(END_OF_CASE))
        return bool(chunk)

    def _with_log(self, message: Any) -> Any:
        if isinstance(message, Clock):
            return message
        if len(self._parts) == 1:
            self._read_log()
        log = self._parts.popleft() if len(self._parts) > 1 else self._parts[0]
        return (
            replace(message, log=log.decode(errors="replace").strip())
            if log and isinstance(message, Reply) and not message.log
            else message
        )


def _pickled(request: object) -> bytes:
    return pickle.dumps(request, protocol=4)  # from 5, read-only arrays stay so


@lru_cache(maxsize=1)  # a batch goes to one backend after another
def _pickled_blind(cases: tuple[Case, ...]) -> bytes:
    return _pickled([case.blind() for case in cases])


def _become_worker(source: Source, connection: Any, log: int, lifeline: int) -> NoReturn:
    status = 1
    try:
        os.setpgid(0, 0)
        for number in (signal.SIGTERM, signal.SIGALRM):
            signal.signal(number, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, resource.getrlimit(resource.RLIMIT_CORE)[1]))
        os.dup2(log, 1)
        os.dup2(log, 2)
        _close_all_but({0, 1, 2, connection.fileno(), log, lifeline})
        _die_with_executor(lifeline)
        serve(source, connection, log)
        status = 0
    except SystemExit as exit:
        status = exit.code if isinstance(exit.code, int) else int(exit.code is not None)
        if isinstance(exit.code, str):
            print(exit.code, file=sys.stderr)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)


def _close_all_but(kept: set[int]) -> None:
    """While a worker holds copies of the executor's pipes, nobody at their other ends can see that it has died."""
    for descriptor in set(map(int, os.listdir("/dev/fd"))) - kept:  # noqa: PTH208
        with contextlib.suppress(OSError):  # the listing's own is closed already
            os.close(descriptor)


def _die_with_executor(lifeline: int) -> None:
    """Have the kernel kill our group when the executor's end of this pipe closes, even if a backend hangs in C."""
    if sys.platform == "linux":
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
