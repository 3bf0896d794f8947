"""What every report says of a comparison."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from opconform.core.comparison import KINDS, Change, Comparison, Kind
from opconform.core.result import FAILURES, Result, Run
from opconform.reports.costs import NOT_CYCLES
from opconform.reports.summary import NO_CAUSE
from opconform.text import counted, growth

_FILES_NAMED = 5
_MEASURES = {"instructions": "instructions", "scratch_bytes": "scratch bytes", "stack_bytes": "stack bytes"}
_TONES = {"broke": "bad", "changed": "odd", "appeared": "plain", "fixed": "good", "vanished": "odd"}


@dataclass(frozen=True)
class Group:
    """Changes that can be told in one sentence."""

    backend: str
    transition: str
    cause: str
    regression: bool
    changes: list[Change]

    @property
    def example(self) -> Result:
        return self.changes[0].latest

    @property
    def earlier_causes(self) -> list[str]:
        """Those of the old run, where they were others."""
        causes = (change.old.cause for change in self.changes if change.old and change.old.failed)
        return [cause or NO_CAUSE.lower() for cause in dict.fromkeys(causes) if cause != self.cause]

    @property
    def ops(self) -> str:
        return ", ".join(sorted({change.latest.op for change in self.changes}))


@dataclass(frozen=True)
class Section:
    kind: Kind
    groups: list[Group]  # regressions first, then the largest

    @property
    def count(self) -> int:
        return sum(len(group.changes) for group in self.groups)

    @property
    def tone(self) -> str:
        return "bad" if self.groups[0].regression else _TONES[self.kind]


def verdict(comparison: Comparison) -> str:
    return "Regressed" if comparison.regressed else "No regression"


def totals(comparison: Comparison) -> str:
    counts = Counter(change.kind for change in comparison.changes)
    parts = [*(f"{counts[kind]:,} {kind}" for kind in KINDS if counts[kind]), f"{comparison.unchanged:,} unchanged"]
    changed = sum(change.new is not None and change.new.failed for change in comparison.changes)
    failing = sum(result.failed for result in comparison.new.results) - changed
    return ", ".join(parts) + (f", of which {failing:,} still failing." if failing else ".")


def sections(comparison: Comparison) -> list[Section]:
    members: dict[Kind, dict[tuple[str, str, str, bool], list[Change]]] = {kind: {} for kind in KINDS}
    for change in comparison.changes:
        key = change.latest.backend, _transition(change), _cause(change), change.regression
        members[change.kind].setdefault(key, []).append(change)
    groups = {kind: [Group(*key, changes) for key, changes in found.items()] for kind, found in members.items()}
    return [
        Section(kind, sorted(found, key=lambda group: (not group.regression, -len(group.changes))))
        for kind, found in groups.items()
        if found
    ]


def cost_table(comparison: Comparison) -> list[tuple[str, ...]]:
    """A head, and a row for each operator and measure that changed. It is empty if none did."""
    rows = [
        (
            *(each.backend, each.op, _MEASURES[each.measure], f"{each.old:,}", f"{each.new:,}"),
            *(growth(each.old, each.new), growth(*each.worst[1:]) if each.worst else ""),
        )
        for each in comparison.costs
    ]
    return [("backend", "operator", "cost", "was", "now", "change", "worst case"), *rows] if rows else []


def cost_note(comparison: Comparison) -> str:
    if not comparison.counted:
        return ""
    extent = f"the {counted(comparison.counted, 'case')} that both runs counted"
    return f"Costs are of {extent}. {NOT_CYCLES}" if comparison.costs else f"The costs of {extent} are unchanged."


def messages(change: Change) -> list[tuple[str, str]]:
    """What each run said of the case, after `was` or `now`. Where that is the same, say what is not."""
    old, new = change.old, change.new
    if old and new and old.message == new.message and (difference := _difference(old, new)):
        return [("both", old.message), ("now", difference)]
    return [(label, result.message) for label, result in (("was", old), ("now", new)) if result and result.message]


def _difference(old: Result, new: Result) -> str:
    before = {sample.element: sample.actual for sample in old.samples}
    for sample in (each for each in new.samples if before.get(each.element, each.actual) != each.actual):
        return f"{sample.element} is {sample.actual}, and was {before[sample.element]}"
    if old.symptoms != new.symptoms:
        return f"{'; '.join(new.symptoms) or 'no other symptom'}, in place of {'; '.join(old.symptoms) or 'none'}"
    for sample in (each for each in new.samples if each.element not in before):
        return f"{sample.element} is among the worst elements: it is {sample.actual}, expected {sample.expected}"
    return "the worst elements are as before, and others have changed" if old.digest != new.digest else ""


def notes(comparison: Comparison) -> Iterator[str]:
    """How the set-ups differ, which may explain the changes."""
    old, new = comparison.old, comparison.new
    if not old.complete:
        yield "The old run is incomplete, so what it did not reach counts as appeared."
    if old.is_fuzzed and new.is_fuzzed:
        yield f"Fuzzing lists only its smallest failures. In all: {_fuzzed(old)} → {_fuzzed(new)}"
        if old.counts().total() != new.counts().total():
            yield "Runs of different lengths can hide a regression; give both the same --seed and --cases."
    if old.opconform != new.opconform:
        yield f"opconform: {old.opconform} → {new.opconform}"
    if old.flags != new.flags:
        yield f"Flags: {' '.join(old.flags) or 'none'} → {' '.join(new.flags) or 'none'}"
    before = {backend.name: backend for backend in old.backends}
    for backend in new.backends:
        for fact in ("version", "profile", "variant"):
            was, now = getattr(before.get(backend.name, backend), fact), getattr(backend, fact)
            if was != now:
                yield f"The {fact} of {backend.name}: {was or 'none'} → {now or 'none'}"
    terms = [each for each in comparison.differences if not each.is_code]
    yield from (f"{what[0].upper()}{what[1:]}: {was} → {now}" for what, was, now in terms)
    if code := [each.what for each in comparison.differences if each.is_code]:
        more = f", and {len(code) - _FILES_NAMED:,} more" if len(code) > _FILES_NAMED else ""
        yield f"Other code: {', '.join(code[:_FILES_NAMED])}{more}"
    if new.shard != old.shard:
        yield "Shard: " + " → ".join("/".join(map(str, run.shard or ["none"])) for run in (old, new))
    yield from (f"Warning in the new run: {warning}" for warning in new.warnings if warning not in old.warnings)


def _fuzzed(run: Run) -> str:
    failures = sum(count for (_, _, status), count in run.counts().items() if status in FAILURES)
    return f"{counted(failures, 'failure')} in {counted(run.counts().total(), 'result')}"


def _transition(change: Change) -> str:
    old, new = (result.status if result else "absent" for result in (change.old, change.new))
    if change.old and change.new and change.kind == "changed" and new in ("pass", "xpass"):
        return f"{old} → {new}, inexact, with the tolerance {change.new.tolerance} for {change.old.tolerance}"
    return f"{old} → {new}" + (" with another output" if old == new else "")


def _cause(change: Change) -> str:
    """For a fix, of the failure that is gone."""
    return (change.old if change.kind == "fixed" and change.old else change.latest).cause
