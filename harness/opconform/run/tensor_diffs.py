"""Choosing the failures whose values the results file keeps."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, islice, zip_longest

from opconform.core.result import Finding
from opconform.core.result.tensor_diff import TensorDiff
from opconform.execute.executors import Executors, Workers
from opconform.explain.tensor_diff import tensor_diff
from opconform.run.backends import BackendUnderTest
from opconform.run.results import BackendResults, CaseResult
from opconform.sequences import in_parts

MOST_TENSOR_DIFFS = 300
MOST_BYTES = 4_000_000  # of base64
_BATCH = 20

Failure = tuple[BackendUnderTest, CaseResult]


def find_tensor_diffs(
    executors: Executors, by_backend: Sequence[BackendResults], findings: Sequence[Finding]
) -> tuple[TensorDiff, ...]:
    chosen = _in_turn(by_backend, findings)[:MOST_TENSOR_DIFFS]
    made = dict(executors.map(_make, in_parts(chosen, _BATCH)))
    return within_budget(chain.from_iterable(made[position] for position in sorted(made)))


def within_budget(diffs: Iterable[TensorDiff]) -> tuple[TensorDiff, ...]:
    kept, left = [], MOST_BYTES
    for each in islice(diffs, MOST_TENSOR_DIFFS):
        if (cost := _bytes(each)) <= left:
            kept.append(each)
            left -= cost
    return tuple(kept)


def _in_turn(by_backend: Sequence[BackendResults], findings: Sequence[Finding]) -> list[Failure]:
    """List each finding's example, then the other failures, taking turns between causes, backends and operators."""
    ranks = {(finding.example, finding.backend): rank for rank, finding in enumerate(findings)}
    examples: dict[int, Failure] = {}
    groups: dict[tuple[str, ...], list[Failure]] = defaultdict(list)
    for results in by_backend:
        for failure in (each for each in results.cases if each.result.failed and not each.template.case.reject):
            result = failure.result
            if (rank := ranks.get((result.case, result.backend))) is not None:
                examples[rank] = results.backend, failure
            elif failure.outputs:
                groups[result.cause, result.backend, result.op].append((results.backend, failure))
    others = filter(None, chain.from_iterable(zip_longest(*groups.values())))
    return [*(examples[rank] for rank in sorted(examples)), *others]


def _make(workers: Workers, failures: Sequence[Failure]) -> list[TensorDiff]:
    return [tensor_diff(backend.name, failure.outputs, failure.standards(backend)) for backend, failure in failures]


def _bytes(shown: TensorDiff) -> int:
    crops = (shown.expected, shown.actual, shown.failing, shown.allowed, shown.input.values if shown.input else None)
    own = sum(len(crop.data) for crop in (*crops, *(each.values for each in shown.operands)) if crop)
    return own + sum(map(_bytes, shown.others))
