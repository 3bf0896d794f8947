"""Grouping a run's failures by cause, and shrinking one case of each group."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence

from opconform.core.result import Finding
from opconform.execute.executors import Executors
from opconform.run.attempts import Attempt, Column
from opconform.run.shrinking import ShrinkTask, shrink_attempt

_MOST_SHRUNK = 20


def find_findings(executors: Executors, columns: Sequence[Column], seconds: float) -> tuple[Finding, ...]:
    """The largest group first. Shrinking stops after about `seconds` in all."""
    grouped = defaultdict(list)
    for attempt in (attempt for column in columns for attempt in column.attempts if attempt.result.failed):
        result = attempt.result
        grouped[result.backend, result.status, result.cause or (result.op,)].append(attempt)
    groups = sorted(grouped.values(), key=len, reverse=True)
    examples = [min(group, key=lambda attempt: attempt.template.case.elements) for group in groups]
    # Each try at a timeout is a wait.
    worth_it = [example for example in examples if example.result.status != "timeout"][:_MOST_SHRUNK]
    by_name = {column.subject.source.name: column.subject for column in columns}
    deadline = time.monotonic() + seconds

    def tasks() -> Iterator[ShrinkTask]:
        for position, example in enumerate(worth_it):
            if (left := deadline - time.monotonic()) > 0:
                share = left if len(worth_it) - position <= executors.jobs else left / 2
                yield ShrinkTask(by_name[example.result.backend], example, share, _beside(example, groups))

    smallest = {worth_it[position]: found for position, found in executors.map(shrink_attempt, tasks())}
    return tuple(
        Finding(
            backend=example.result.backend,
            status=example.result.status,
            cause=example.result.cause,
            count=len(group),
            ops=tuple(sorted({attempt.result.op for attempt in group})),
            example=example.result.case,
            smallest=smallest.get(example),
        )
        for group, example in zip(groups, examples, strict=True)
    )


def _beside(example: Attempt, groups: Sequence[Sequence[Attempt]]) -> list[Attempt]:
    """One failure of each group that has the example's backend and operator."""
    place = example.result.backend, example.result.op
    return [a for group in groups for a in [a for a in group if (a.result.backend, a.result.op) == place][:1]]
