"""Choosing the failures whose values the results file keeps."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, islice, zip_longest

from opconform.execute.lanes import Lanes, Workers
from opconform.explain.exhibit import exhibit
from opconform.result import Finding
from opconform.result.exhibit import Exhibit
from opconform.session.attempts import Attempt, Column
from opconform.session.subjects import Subject

MOST_EXHIBITS = 300
MOST_BYTES = 4_000_000  # of base64
_BATCH = 20

Failure = tuple[Subject, Attempt]


def find_exhibits(lanes: Lanes, columns: Sequence[Column], findings: Sequence[Finding]) -> tuple[Exhibit, ...]:
    chosen = _in_turn(columns, findings)[:MOST_EXHIBITS]
    made = dict(lanes.map(_exhibits, (chosen[start : start + _BATCH] for start in range(0, len(chosen), _BATCH))))
    return within_budget(chain.from_iterable(made[position] for position in sorted(made)))


def within_budget(exhibits: Iterable[Exhibit]) -> tuple[Exhibit, ...]:
    kept, left = [], MOST_BYTES
    for each in islice(exhibits, MOST_EXHIBITS):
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
            if not result.failed or attempt.draft.case.reject:
                continue
            if (rank := ranks.get((result.case, result.backend))) is not None:
                examples[rank] = column.subject, attempt
            elif attempt.output is not None:
                groups[result.cause, result.backend, result.op].append((column.subject, attempt))
    others = filter(None, chain.from_iterable(zip_longest(*groups.values())))
    return [*(examples[rank] for rank in sorted(examples)), *others]


def _exhibits(workers: Workers, failures: Sequence[Failure]) -> list[Exhibit]:
    return [
        exhibit(a.result.backend, a.output, a.expected(subject), subject.tolerance(a.draft.case))
        for subject, a in failures
    ]


def _bytes(shown: Exhibit) -> int:
    crops = (shown.expected, shown.actual, shown.failing, shown.allowed, shown.input.values if shown.input else None)
    return sum(len(crop.data) for crop in crops if crop)
