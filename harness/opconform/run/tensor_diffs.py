"""Choosing the failures whose values the results file keeps."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, islice, zip_longest

from opconform.core.result import Finding
from opconform.core.result.tensor_diff import TensorDiff
from opconform.execute.executors import Executors, Workers
from opconform.explain.tensor_diff import exhibit
from opconform.run.attempts import Attempt, Column
from opconform.run.subjects import Subject

MOST_TENSOR_DIFFS = 300
MOST_BYTES = 4_000_000  # of base64
_BATCH = 20

Failure = tuple[Subject, Attempt]


def find_tensor_diffs(
    executors: Executors, columns: Sequence[Column], findings: Sequence[Finding]
) -> tuple[TensorDiff, ...]:
    chosen = _in_turn(columns, findings)[:MOST_TENSOR_DIFFS]
    made = dict(executors.map(_exhibits, (chosen[start : start + _BATCH] for start in range(0, len(chosen), _BATCH))))
    return within_budget(chain.from_iterable(made[position] for position in sorted(made)))


def within_budget(exhibits: Iterable[TensorDiff]) -> tuple[TensorDiff, ...]:
    kept, left = [], MOST_BYTES
    for each in islice(exhibits, MOST_TENSOR_DIFFS):
        if (cost := _bytes(each)) <= left:
            kept.append(each)
            left -= cost
    return tuple(kept)


def _in_turn(columns: Sequence[Column], findings: Sequence[Finding]) -> list[Failure]:
    """Each finding's example, then the other failures, taking turns between causes, backends and operators."""
    ranks = {(finding.example, finding.backend): rank for rank, finding in enumerate(findings)}
    examples: dict[int, Failure] = {}
    groups: dict[tuple[str, ...], list[Failure]] = defaultdict(list)
    for column in columns:
        for attempt in column.attempts:
            result = attempt.result
            if not result.failed or attempt.template.case.reject:
                continue
            if (rank := ranks.get((result.case, result.backend))) is not None:
                examples[rank] = column.subject, attempt
            elif attempt.output is not None:
                groups[result.cause, result.backend, result.op].append((column.subject, attempt))
    others = filter(None, chain.from_iterable(zip_longest(*groups.values())))
    return [*(examples[rank] for rank in sorted(examples)), *others]


def _exhibits(workers: Workers, failures: Sequence[Failure]) -> list[TensorDiff]:
    return [
        exhibit(a.result.backend, a.output, a.expected(subject), subject.tolerance(a.template.case))
        for subject, a in failures
    ]


def _bytes(shown: TensorDiff) -> int:
    crops = (shown.expected, shown.actual, shown.failing, shown.allowed, shown.input.values if shown.input else None)
    return sum(len(crop.data) for crop in crops if crop)
