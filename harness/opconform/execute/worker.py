"""One backend in a process of its own, which is replaced whenever a case kills or hangs it."""

import time
from collections.abc import Mapping, Sequence

from opconform.core.case import Case
from opconform.core.result import Reply
from opconform.errors import HarnessFault, UserError
from opconform.execute.backend import Clock, ModelRequest
from opconform.execute.declined import Operators
from opconform.execute.discovery import Source
from opconform.execute.places import with_place
from opconform.execute.process import Process
from opconform.execute.serve import Loaded

START_UP_SECONDS = 300.0
_QUICKEST_CASE = 1e-4  # seconds


class Worker:
    def __init__(self, source: Source, timeout: float) -> None:
        self._source, self.timeout = source, timeout
        self._process: Process | None = None
        self._loaded: Loaded | None = None
        self.restart_seconds = 0.0  # that the last `restart` took

    def launch(self) -> Process:
        """Begin loading without waiting, so that several workers can load at once."""
        if self._process is None:
            self._process, self._loaded = Process(self._source), None
        return self._process

    def load(self) -> Loaded:
        if self._loaded is None or self._process is None:
            answer = self.launch().receive(START_UP_SECONDS)
            if not isinstance(answer, Loaded):
                self.stop()
                why = answer if isinstance(answer, str) else f"{answer.message}\n{answer.log}".strip()
                raise UserError(f"backend {self._source.name} cannot start: {why}")
            self._loaded = answer
        return self._loaded

    def restart(self) -> None:
        """Load the backend in a new process, which knows of no earlier case."""
        started = time.monotonic()
        self.stop()
        self.load()
        self.restart_seconds = time.monotonic() - started

    def run(self, cases: Sequence[Case]) -> list[Reply]:
        replies: list[Reply] = []
        while len(replies) < len(cases):
            self.load()
            process = self.launch()
            process.send(tuple(cases[len(replies) :]))
            while len(replies) < len(cases) and self._process is process:
                process.let_replies_gather((len(cases) - len(replies)) * _QUICKEST_CASE)
                replies.append(self._next_reply(process))
                if process.is_lost:
                    self.stop()
        return replies

    def run_model(self, request: ModelRequest) -> Reply:
        """Run a whole model, within the time of one case."""
        self.load()
        process = self.launch()
        process.send(request)
        reply = self._next_reply(process)
        if process.is_lost:
            self.stop()
        return reply

    def declined(self, operators: Sequence[str]) -> Mapping[str, Reply]:
        """Ask which of these operators the backend declines whole, each with the reply to any of its cases."""
        self.load()
        process = self.launch()
        process.send(Operators(tuple(operators)))
        answer = process.receive(self.timeout)
        if process.is_lost:  # the cases themselves will show why
            self.stop()
        return answer if isinstance(answer, dict) else {}

    def _next_reply(self, process: Process) -> Reply:
        message: Reply | Clock | HarnessFault = Clock.START
        while isinstance(message, Clock):
            message = process.receive(START_UP_SECONDS if message is Clock.STOP else self.timeout)
        if isinstance(message, HarnessFault):
            self.stop()
            raise message
        if message.log and self._loaded:
            return with_place(message, self._loaded.record.details.get("compiler", "cc"))
        return message

    def stop(self) -> None:
        if process := self._process:
            process.kill()  # first, and harmless twice: a signal may bring us here again at any line
            self._process = None
            process.close()
