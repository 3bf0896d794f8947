"""Giving a run's failures their causes, and grouping them by those."""

import re
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from opconform.core.result import Finding
from opconform.execute.executors import Executors
from opconform.explain.causes.diagnosis import NO_CAUSE
from opconform.explain.causes.theory import Theory
from opconform.run.causes import find_causes
from opconform.run.investigation import Explanation, Inquiry, investigate
from opconform.run.results import BackendResults, CaseResult, by_operator

_MOST_ASKED = 20  # operators on which a backend is asked again


def with_causes(
    executors: Executors, by_backend: Sequence[BackendResults], seconds: float, only: CaseResult | None = None
) -> list[BackendResults]:
    """Explain the failures, or only one. The backends are asked for about so many seconds in all."""
    inquiries = [inquiry for results in by_backend for inquiry in _inquiries(executors, results)]
    inquiries.sort(key=lambda inquiry: -len(inquiry.causes))
    explained: dict[tuple[str, str], Explanation] = {}
    for position, found in executors.map(investigate, _in_turn(inquiries, seconds, executors.jobs, only)):
        explained |= {(inquiries[position].backend.name, case): each for each in found for case in each.cases}

    explained |= dict(pair for results in by_backend for pair in _by_broken_rule(results))

    def with_cause(each: CaseResult) -> CaseResult:
        if (found := explained.get((each.result.backend, each.result.case))) is None:
            return each
        smallest = found.smallest if each.result.case == found.cases[0] else None
        return replace(each, result=replace(each.result, cause=found.cause), smallest=smallest)

    return [replace(results, cases=list(map(with_cause, results.cases))) for results in by_backend]


def _by_broken_rule(results: BackendResults) -> Iterator[tuple[tuple[str, str], Explanation]]:
    """Give one cause to the invalid cases that break one rule with other numbers."""
    alike = defaultdict(list)
    for result in (each.result for each in results.cases if each.template.case.reject and each.result.failed):
        alike[result.op, result.status, re.sub(r"\[.*?\]|-?\d+", "", result.cause)].append(result)
    for group in alike.values():
        if len({result.cause for result in group}) > 1:
            found = Explanation([result.case for result in group], f"{group[0].cause} (or with other numbers)")
            yield from (((result.backend, result.case), found) for result in group)


def _inquiries(executors: Executors, results: BackendResults) -> Iterator[Inquiry]:
    causes, seen = find_causes(executors, results)
    valid = (each for each in results.cases if not each.template.case.reject)
    for cases in by_operator(each for each in valid if each.has_passed or each.result.failed).values():
        if failures := {each: causes.get(each, NO_CAUSE) for each in cases if each.result.failed}:
            passed = [each for each in cases if each.has_passed and each in seen]
            theories = {cause.theory for cause in failures.values() if cause.theory.faults}
            refuting = {theory: {each for each in passed if theory in seen[each].fits} for theory in theories}
            yield Inquiry(results.backend, cases, failures, refuting)


def _in_turn(inquiries: Sequence[Inquiry], seconds: float, jobs: int, only: CaseResult | None) -> Iterator[Inquiry]:
    """Give each its share of the time that is left when its turn comes."""
    deadline, asked = time.monotonic() + seconds, 0
    shrunk: defaultdict[str, set[Theory]] = defaultdict(set)
    for position, inquiry in enumerate(inquiries):
        left, elsewhere = deadline - time.monotonic(), frozenset(shrunk[inquiry.backend.name])
        share = 0 if asked >= _MOST_ASKED else left if len(inquiries) - position <= jobs else left / 2
        if not only and not any(each.has_passed for each in inquiry.cases):  # there is less to find out
            share /= 5
        asked += any(cause.theory not in elsewhere for cause in inquiry.causes.values())
        shrunk[inquiry.backend.name] |= {theory for theory, refuting in inquiry.refuting.items() if not refuting}
        yield replace(inquiry, seconds=share, shrunk_elsewhere=elsewhere, only=only)


def findings_of(by_backend: Sequence[BackendResults]) -> tuple[Finding, ...]:
    """Group the failures, the largest group first."""
    grouped = defaultdict(list)
    for failure in (each for results in by_backend for each in results.cases if each.result.failed):
        result = failure.result
        grouped[result.backend, result.status, result.cause or (result.op,)].append(failure)
    return tuple(map(_finding, sorted(grouped.values(), key=len, reverse=True)))


def _finding(group: Sequence[CaseResult]) -> Finding:
    example = min(group, key=lambda each: (each.smallest is None, _size(each)))
    return Finding(
        backend=example.result.backend,
        status=example.result.status,
        cause=example.result.cause,
        count=len(group),
        ops=tuple(sorted({each.result.op for each in group})),
        example=example.result.case,
        smallest=example.smallest,
    )


def _size(each: CaseResult) -> int:
    """Invalid cases count as equal, so that the example is the first, whose numbers are in the cause."""
    return 0 if each.template.case.reject else each.template.case.elements
