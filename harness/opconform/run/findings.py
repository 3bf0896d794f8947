"""Grouping a run's failures by cause, and shrinking one case of each group."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from opconform.core.result import Finding
from opconform.execute.executors import Executors
from opconform.run.results import BackendResults, CaseResult
from opconform.run.shrinking import ShrinkTask, shrink_failure

_MOST_SHRUNK = 20


def find_findings(executors: Executors, by_backend: Sequence[BackendResults], seconds: float) -> tuple[Finding, ...]:
    """Group the failures, the largest group first. Shrinking stops after about `seconds` in all."""
    grouped = defaultdict(list)
    for failure in (each for results in by_backend for each in results.cases if each.result.failed):
        result = failure.result
        grouped[result.backend, result.status, result.cause or (result.op,)].append(failure)
    groups = sorted(grouped.values(), key=len, reverse=True)
    examples = [min(group, key=lambda each: each.template.case.elements) for group in groups]
    # Each try at a timeout is a wait.
    worth_it = [example for example in examples if example.result.status != "timeout"][:_MOST_SHRUNK]
    backends = {results.backend.name: results.backend for results in by_backend}
    deadline = time.monotonic() + seconds

    def tasks() -> Iterator[ShrinkTask]:
        for position, example in enumerate(worth_it):
            if (left := deadline - time.monotonic()) > 0:
                share = left if len(worth_it) - position <= executors.jobs else left / 2
                beside = list(_first_of_each(groups, example.result.backend, example.result.op))
                yield ShrinkTask(backends[example.result.backend], example, share, beside)

    smallest = {worth_it[position]: found for position, found in executors.map(shrink_failure, tasks())}
    return tuple(
        Finding(
            backend=example.result.backend,
            status=example.result.status,
            cause=example.result.cause,
            count=len(group),
            ops=tuple(sorted({each.result.op for each in group})),
            example=example.result.case,
            smallest=smallest.get(example),
        )
        for group, example in zip(groups, examples, strict=True)
    )


def _first_of_each(groups: Iterable[Sequence[CaseResult]], backend: str, op: str) -> Iterator[CaseResult]:
    """Take from each group its first failure of this backend and operator."""
    for group in groups:
        yield from islice((each for each in group if each.result.backend == backend and each.result.op == op), 1)
