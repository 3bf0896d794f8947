"""What every report says of a run."""

from collections import Counter
from itertools import chain, zip_longest

from opconform.result import STATUSES, Result, Run, Status
from opconform.text import counted

Cell = list[tuple[Status, int]]


def table(run: Run) -> dict[str, list[Cell]]:
    """For each operator, and last for all of them: one cell of counts for each backend."""
    counts = run.counts()
    operators = sorted({op for op, _, _ in counts})
    rows = {op: [op] for op in operators} | ({"total": operators} if len(operators) > 1 else {})
    return {
        title: [
            [(status, n) for status in STATUSES if (n := sum(counts[op, backend.name, status] for op in members))]
            for backend in run.backends
        ]
        for title, members in rows.items()
    }


def verdict(run: Run) -> str:
    return "Conforms" if run.conforms else "Does not conform"


def totals(run: Run) -> str:
    counts = Counter(result.status for result in run.results)
    statuses = ", ".join(f"{counts[status]:,} {status}" for status in STATUSES if counts[status])
    cases, invalid = sum(spec.cases for spec in run.specs), sum(spec.invalid for spec in run.specs)
    skipped = f" Matrices skipped {counted(invalid, 'invalid combination')}." if invalid else ""
    return f"{statuses}. {counted(cases, 'case')} on {counted(len(run.backends), 'backend')} in {run.seconds:.1f} s.{skipped}"


def varied_failures(run: Run) -> list[Result]:
    """All failures, taking turns between backends, operators and statuses."""
    groups: dict[tuple[str, str, str], list[Result]] = {}
    for result in run.results:
        if result.failed:
            groups.setdefault((result.backend, result.op, result.status), []).append(result)
    return list(filter(None, chain.from_iterable(zip_longest(*groups.values()))))
