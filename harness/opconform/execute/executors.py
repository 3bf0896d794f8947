"""Executors: one process per core that prepares cases, drives a worker for each backend, and judges.

    main process ─┬─ executor ─┬─ worker: numpy
                  │            └─ worker: tflite ...
                  └─ executor ...

Expected values live in the executor, where no backend's code ever runs.
"""

import contextlib
import gc
import os
import signal
import socket
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from multiprocessing.connection import Connection, wait
from types import FrameType
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from opconform.errors import UserError
from opconform.execute.cache import RUN_VARIABLE
from opconform.registry import files_in_use, plugin_faults, use_files

if TYPE_CHECKING:  # this module stays light, so that an executor can start before the main process imports the rest
    from opconform.execute.discovery import Source
    from opconform.execute.worker import Worker

Item = TypeVar("Item")
Answer = TypeVar("Answer")

# Executors fill the cores already, and an executor must have no threads when it forks.
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


class Workers:
    """An executor's workers. Each lives from its first use to the executor's end."""

    def __init__(self) -> None:
        from opconform.execute.worker import Worker

        self._create = Worker
        self._workers: dict[str, Worker] = {}

    def of(self, source: "Source", timeout: float) -> "Worker":
        """Give a backend's worker, which from now on has so many seconds for a case."""
        if source.name not in self._workers:
            self._workers[source.name] = self._create(source, timeout)
        self._workers[source.name].timeout = timeout
        return self._workers[source.name]

    def stop(self) -> None:
        for worker in self._workers.values():
            worker.stop()


class Executors:
    """Up to `jobs` executors, started as work needs them. Leaving the `with` block ends them and all they started."""

    def __init__(self, jobs: int | None = None) -> None:
        self.jobs = jobs or (len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()) or 1
        self._processes: dict[Connection, subprocess.Popen[bytes]] = {}
        self._run = os.urandom(8).hex()

    def __enter__(self) -> Self:
        self._start()  # it imports while the caller prepares
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._processes.values():
            process.terminate()
        for connection, process in self._processes.items():
            connection.close()
            process.wait()

    def map(self, task: Callable[[Workers, Item], Answer], items: Iterable[Item]) -> Iterator[tuple[int, Answer]]:
        """Yield each item's position and answer, as they finish. `task` must be importable."""
        idle = list(reversed(self._processes))
        busy: dict[Connection, int] = {}
        for position, item in enumerate(items):
            finished = None
            if not idle and len(self._processes) < self.jobs:
                idle.append(self._start())
            elif not idle:
                idle.append(executor := cast(Connection, wait(busy)[0]))
                finished = busy.pop(executor), self._receive(executor)
            busy[executor := idle.pop()] = position
            with contextlib.suppress(ConnectionError):  # `_receive` will say how it ended
                executor.send((files_in_use(), task, item, True))
            if finished:
                yield finished
        while busy:
            executor = cast(Connection, wait(busy)[0])
            yield busy.pop(executor), self._receive(executor)

    def call(self, task: Callable[[Workers, Item], Answer], item: Item) -> Answer:
        return next(answer for _, answer in list(self.map(task, [item])))

    def prepare(self, task: Callable[[Workers, Item], object], item: Item) -> None:
        """Have the executor that `call` uses do something ahead of need. Nobody waits for it, or hears if it fails."""
        with contextlib.suppress(ConnectionError):
            next(iter(self._processes)).send((files_in_use(), task, item, False))

    def prepare_others(self, task: Callable[[Workers, Item], object], item: Item) -> None:
        """Start the executors that are not yet running, and have each do something ahead of need."""
        while len(self._processes) < self.jobs:
            with contextlib.suppress(ConnectionError):
                self._start().send((files_in_use(), task, item, False))

    def _start(self) -> Connection:
        ours, theirs = socket.socketpair()
        with theirs:
            process = subprocess.Popen(
                [sys.executable, "-P", "-u", "-m", __name__, str(theirs.fileno()), str(os.getpid())],
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                env={**os.environ, **_ENVIRONMENT, RUN_VARIABLE: self._run},
                start_new_session=True,  # Ctrl-C goes to the main process alone, which then ends the executors
            )
        connection = Connection(ours.detach())
        self._processes[connection] = process
        return connection

    def _receive(self, executor: Connection) -> Any:
        try:
            answer, error = executor.recv()
        except (EOFError, OSError):
            status = self._processes[executor].wait()
            raise UserError(f"a process of opconform ended with status {status}; if memory ran out, lower -j") from None
        if error:
            raise error
        return answer


def _run_executor(connection: Connection, parent: int) -> None:
    def leave(number: int, _: FrameType | None) -> None:
        if number == signal.SIGTERM or os.getppid() != parent:
            workers.stop()
            os._exit(0)

    workers = Workers()
    gc.set_threshold(20_000, 100)  # cases are many small objects without cycles
    signal.signal(signal.SIGTERM, leave)
    signal.signal(signal.SIGALRM, leave)
    signal.setitimer(signal.ITIMER_REAL, 0.5, 0.5)  # a main process that was killed outright says no goodbye
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            plugin_files, task, item, wants_answer = connection.recv()
            use_files(plugin_files)
            try:
                with plugin_faults():
                    answer: tuple[Any, Exception | None] = task(workers, item), None
            except Exception as error:
                error.add_note(traceback.format_exc())
                answer = None, error
            if wants_answer:
                connection.send(answer)
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGTERM, signal.SIGALRM})
    leave(signal.SIGTERM, None)


if __name__ == "__main__":
    _run_executor(Connection(int(sys.argv[1])), int(sys.argv[2]))
