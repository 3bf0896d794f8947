"""What every report says of a run."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, zip_longest

from opconform.core.result import STATUSES, DeviationRecord, Finding, Result, Run, Status
from opconform.core.result.coverage import verdict as verdict
from opconform.text import counted

NO_CAUSE = "No cause found"


@dataclass(frozen=True)
class Excused:
    """The results of one backend that one known deviation, or else one reason in the baseline, speaks of."""

    backend: str
    deviation: DeviationRecord | None
    baseline: str
    xfail: int
    xpass: int


@dataclass(frozen=True)
class Distance:
    """How far some integer outputs lie from the golden."""

    elements: int
    differing: int
    lsb: int  # at most

    @property
    def share(self) -> str:
        percent = 100 * self.differing / self.elements
        return f"{percent:.2f}%" if percent >= 0.01 else "<0.01%"


def totals(run: Run) -> str:
    counts: Counter[Status] = Counter()
    for (_, _, status), count in run.counts().items():
        counts[status] += count
    statuses = ", ".join(f"{counts[status]:,} {status}" for status in STATUSES if counts[status])
    cases, invalid = sum(spec.cases for spec in run.specs), sum(spec.invalid for spec in run.specs)
    skipped = f" Specs skipped {counted(invalid, 'invalid combination')} of their values." if invalid else ""
    extent = f"{counted(cases, 'case')} on {counted(len(run.backends), 'backend')}"
    if targets := sorted({backend.details.get("target", "host") for backend in run.backends} - {"host"}):
        extent += f" ({', '.join(targets)})"
    return f"{statuses or 'no results'}. {extent} in {run.seconds:.1f} s.{skipped}"


def varied_failures(run: Run) -> list[Result]:
    """All failures, taking turns between backends, operators and statuses."""
    groups: dict[tuple[str, str, str], list[Result]] = {}
    for result in run.results:
        if result.failed:
            groups.setdefault((result.backend, result.op, result.status), []).append(result)
    return list(filter(None, chain.from_iterable(zip_longest(*groups.values()))))


def examples(run: Run) -> list[tuple[Finding, Result]]:
    """Each finding, the largest first, with the result of its example."""
    failures = {(result.case, result.backend): result for result in run.results if result.failed}
    return [(each, failures[key]) for each in run.findings if (key := (each.example, each.backend)) in failures]


def unsupported(run: Run) -> dict[str, list[tuple[str, int]]]:
    """For each backend that left cases out: its reasons, the most frequent first."""
    counts = Counter((result.backend, result.message) for result in run.results if result.status == "unsupported")
    reasons: dict[str, list[tuple[str, int]]] = {backend.name: [] for backend in run.backends}
    for (backend, reason), count in counts.most_common():
        reasons[backend].append((reason, count))
    return {backend: found for backend, found in reasons.items() if found}


def excused(run: Run) -> list[Excused]:
    counts = Counter(
        (r.backend, r.deviation, r.baseline, r.status) for r in run.results if r.status in ("xfail", "xpass")
    )
    found = []
    for backend in run.backends:
        known = {deviation.name: deviation for deviation in backend.deviations}
        for name, reason in sorted({(name, reason) for owner, name, reason, _ in counts if owner == backend.name}):
            xfail, xpass = (counts[backend.name, name, reason, status] for status in ("xfail", "xpass"))
            found.append(Excused(backend.name, known.get(name), reason, xfail, xpass))
    return found


def changed(run: Run) -> list[Result]:
    """The failures that the baseline has with another status or output."""
    return [result for result in run.results if result.failed and result.baseline]


def lost(run: Run) -> list[Result]:
    """The cases that ran when the baseline was recorded, and are now unsupported."""
    return [result for result in run.results if result.fatal and result.status == "unsupported"]


def distances(run: Run) -> dict[str, dict[str, Distance]]:
    """By backend and operator, over the integer outputs that passed."""
    groups: dict[str, dict[str, list[Result]]] = {backend.name: {} for backend in run.backends}
    for result in run.results:
        if result.status in ("pass", "xpass") and result.distance is not None and result.elements:
            groups[result.backend].setdefault(result.op, []).append(result)
    return {
        backend: {
            op: together(Distance(r.elements or 0, r.differing or 0, r.distance or 0) for r in results)
            for op, results in sorted(operators.items())
        }
        for backend, operators in groups.items()
    }


def together(parts: Iterable[Distance]) -> Distance:
    elements, differing, lsb = zip(*((part.elements, part.differing, part.lsb) for part in parts), strict=True)
    return Distance(sum(elements), sum(differing), max(lsb))
