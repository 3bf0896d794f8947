"""Sending cases to a runner in batches that fit its memory, and going on after a case that crashes it."""

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from opconform.backends.c.kernel_set import KernelSet
from opconform.backends.c.replies import too_large
from opconform.backends.c.targets.link import Link
from opconform.backends.c.targets.sanitizers import explained, has_finding
from opconform.core.case import Case
from opconform.core.result import Reply
from opconform.errors import UserError
from opconform.execute.backend import Clock
from opconform.formats.c.record import END_OF_BATCH, Outcome, Report

Job = tuple[Case, bytes | Reply]  # a reply, if the case need not travel


class Target(Protocol):
    memory: int  # in bytes

    def given(self, batch: bytes) -> AbstractContextManager[Link]:
        """A link to a runner that is ready, and on which the records are on their way. Raises `UserError`."""

    def reset(self) -> None:
        """Called after a crash."""


def await_ready(link: Link, what: str) -> Report:
    """The runner's first report, whose `amount` is its memory for cases. Closes the link if there is no runner."""
    report = link.receive()
    if report.outcome is not Outcome.READY:
        link.close()
        raise UserError(
            f"{what} did not start the runner: {report.text}\n{link.printed.decode(errors='replace')}".strip()
        )
    return report


def run_batch(target: Target, kernels: KernelSet, cases: Sequence[Case]) -> Iterator[Reply | Clock]:
    yield Clock.STOP
    jobs = deque((case, _record(case, kernels, target.memory)) for case in cases)
    while jobs:
        if isinstance(reply := jobs[0][1], Reply):
            jobs.popleft()
            yield reply
            continue
        yield Clock.STOP
        try:
            last = yield from _run_some(target, kernels, jobs)
        except UserError as error:
            jobs.popleft()
            last = Reply("crash", message=str(error))
        yield last


def _record(case: Case, kernels: KernelSet, memory: int) -> bytes | Reply:
    record = kernels.record(case)
    fits = isinstance(record, Reply) or len(record) + len(END_OF_BATCH) <= memory
    return record if fits else too_large(case)


def _next_batch(jobs: deque[Job], memory: int) -> list[bytes]:
    records: list[bytes] = []
    room = memory - len(END_OF_BATCH)
    for record in (record for _, record in jobs if isinstance(record, bytes)):
        if (room := room - len(record)) < 0:
            break
        records.append(record)
    return records


def _run_some(target: Target, kernels: KernelSet, jobs: deque[Job]) -> Generator[Reply | Clock, None, Reply]:
    """One batch, or its cases up to a crash or a finding. The last reply waits until the target is free."""
    records = _next_batch(jobs, target.memory)
    waiting = len(records)
    with target.given(b"".join(records)) as link:
        yield Clock.START
        while True:
            case, reply = jobs.popleft()
            if isinstance(reply, bytes):
                reply, waiting = kernels.reply(link.receive(), case), waiting - 1
            if (is_spent := reply.kind == "crash" or has_finding(link.printed)) or not waiting:
                break
            yield reply
        yield Clock.STOP
    if not is_spent:
        return reply
    target.reset()
    return explained(reply, link.printed.decode(errors="replace"), kernels.settings.compiler or "cc")
