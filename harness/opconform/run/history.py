"""Failures that depend on earlier cases, as those of a leak or of a stale cache do."""

from bisect import bisect_left
from collections.abc import Sequence

from opconform.execute.executors import Workers
from opconform.generate.cases import generate_case
from opconform.run.backends import BackendUnderTest
from opconform.run.probe import answer
from opconform.run.results import CaseResult

_EARLIER = 256  # cases that are tried before a failure
_DEPENDS = "it depends on earlier cases: it passes alone in a new process"


def passes_after(
    workers: Workers, backend: BackendUnderTest, earlier: Sequence[CaseResult], failure: CaseResult
) -> bool:
    """Run some cases in a new process, and then the failure."""
    worker = backend.worker(workers)
    worker.restart()
    worker.run([generate_case(each.template) for each in earlier])
    return answer(workers, backend, generate_case(failure.template), failure.golden).result.status in ("pass", "xpass")


def dependence(
    workers: Workers, backend: BackendUnderTest, cases: Sequence[CaseResult], failure: CaseResult, *, search: bool
) -> str:
    """Say what makes a case fail that passes alone. `cases` are its operator's, in the order in which they ran."""
    earlier: Sequence[CaseResult] = cases[: cases.index(failure)][-_EARLIER:]

    def fails_after(count: int) -> bool:
        return not passes_after(workers, backend, earlier[len(earlier) - count :], failure)

    if search and not fails_after(len(earlier)):
        earlier = [failure] * _EARLIER  # the cases of other operators may have used something up
        search = fails_after(_EARLIER)
    if not search:
        return "it depends on earlier cases, or on chance: it passes alone in a new process"
    first = earlier[-bisect_left(range(len(earlier)), True, lo=1, key=fails_after)]
    if passes_after(workers, backend, [first], failure):
        return f"{_DEPENDS}, and fails after many cases, as with a leak"
    return f"{_DEPENDS}, and fails {'the second time' if first is failure else 'after ' + first.result.case}"
