"""Measuring C kernels beside a run: what each case costs, and which code the cases run."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from opconform.core.case import Case
from opconform.core.result import BackendRecord, Cost, Reply
from opconform.core.result.code_coverage import CodeCoverage
from opconform.errors import UserError
from opconform.execute.discovery import Source, instrument_of
from opconform.execute.executors import Executors, Workers
from opconform.run.backends import BackendUnderTest, wait_for
from opconform.run.gcov import read_coverage
from opconform.run.plan import Plan

SLOWDOWN = 4  # of an instrument, as far as its timeout allows for it


class Instruments:
    """Those that a plan asks for. Each is a backend of its own, so a verdict never comes from an instrumented build."""

    def __init__(self, plan: Plan, backends: Sequence[BackendUnderTest]) -> None:
        self._plan = plan
        self._counters = TemporaryDirectory(prefix="opconform-", ignore_cleanup_errors=True) if plan.coverage else None
        self._covered: dict[str, tuple[Path, BackendRecord]] = {}
        if (plan.count or plan.coverage) and not any(backend.source.is_c for backend in backends):
            flag, other = "--count" if plan.count else "--coverage", backends[0].name
            raise UserError(f"{flag} is for C backends, and {other} is not one; leave out the flag or the backend")

    def attached(self, executors: Executors, backend: BackendUnderTest) -> BackendUnderTest:
        """Load a backend's instruments, so that one that cannot start stops the run before any case."""
        if backend.source.is_c and self._plan.count:
            source = instrument_of(backend.source, "count")
            wait_for(executors, replace(backend, source=source))
            backend = replace(backend, counter=source)
        if backend.source.is_c and self._counters:
            (folder := Path(self._counters.name, str(len(self._covered)))).mkdir()
            source = instrument_of(backend.source, "coverage", counters=str(folder))
            self._covered[backend.name] = folder, wait_for(executors, replace(backend, source=source)).record
            backend = replace(backend, profiler=source)
        return backend

    def warnings(self) -> tuple[str, ...]:
        return tuple(f"backend {name}: {each}" for name, (_, found) in self._covered.items() for each in found.warnings)

    def code_coverage(self) -> tuple[CodeCoverage, ...]:
        return tuple(read_coverage(name, folder, found.details) for name, (folder, found) in self._covered.items())


def measured(
    workers: Workers, backend: BackendUnderTest, cases: Sequence[Case], replies: Sequence[Reply]
) -> Sequence[Reply]:
    """Give the cases to the backend's instruments, and return the replies with their costs."""
    if backend.profiler:
        measurements(workers, backend.profiler, backend.timeout, survivors(cases, replies))
    if not backend.counter:
        return replies
    computed = [case for case, reply in zip(cases, replies, strict=True) if reply.outputs or reply.faulty_outputs]
    counts = measurements(workers, backend.counter, backend.timeout, computed)
    costs = {case: Cost(*memoryview(found).cast("Q")) for case, found in counts.items()}
    return [replace(reply, cost=costs.get(case)) for case, reply in zip(cases, replies, strict=True)]


def survivors(cases: Sequence[Case], replies: Sequence[Reply]) -> list[Case]:
    """Keep the cases that the kernels came back from. Any other would leave the counts of a function half done."""
    return [
        case
        for case, reply in zip(cases, replies, strict=True)
        if reply.kind not in ("crash", "timeout") and (reply.kind != "fault" or reply.faulty_outputs)
    ]


def measurements(workers: Workers, instrument: Source, timeout: float, cases: Sequence[Case]) -> dict[Case, bytes]:
    """Run cases on an instrument. Those of which it has nothing to say are left out."""
    replies = workers.of(instrument, SLOWDOWN * timeout).run(cases)
    pairs = zip(cases, replies, strict=True)
    return {case: reply.outputs[0].tobytes() for case, reply in pairs if reply.outputs and reply.outputs[0].size}
