"""A fuzzing run's memory, which does not grow with its length."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from opconform.arithmetic.profiles import pinned, variants_of
from opconform.core.result import Run, SpecRecord, Status, Tally
from opconform.generate.suite import Spec
from opconform.generate.template import CaseTemplate
from opconform.run.attempts import Table
from opconform.run.batch import Judged
from opconform.run.selection import Selection
from opconform.run.session import Session
from opconform.run.subjects import Subject

KEPT = 40  # cases of one backend, variant, operator, dtype and status; enough to find their causes
_PATIENCE = 100  # cases of an operator, all unsupported

Row = tuple[CaseTemplate, Sequence[Judged]]  # by backend


class Ledger:
    """Counts every result under every variant, and keeps the first few cases of each kind."""

    def __init__(self) -> None:
        self.subjects: Sequence[Subject] = ()
        self._counts: Counter[tuple[int, int, str, str, Status]] = Counter()  # backend, variant, op, dtype, status
        self._failures: Counter[tuple[int, int]] = Counter()
        self._kept: list[Row] = []
        self._drawn: Counter[str] = Counter()  # by operator
        self._ran: set[str] = set()

    @property
    def cases(self) -> int:
        return self._drawn.total()

    def add(self, rows: Sequence[Row]) -> None:
        for template, cells in rows:
            wanted = False
            for backend, judged in enumerate(cells):
                for variant, result in enumerate(judged.results):
                    kind = backend, variant, result.op, template.case.inputs[0].dtype, result.status
                    self._counts[kind] += 1
                    self._failures[backend, variant] += result.failed
                    wanted = wanted or self._counts[kind] <= KEPT
            self._kept += [(template, cells)] if wanted else []
            self._drawn[template.case.op] += 1
            if any(judged.results[0].status != "unsupported" for judged in cells):
                self._ran.add(template.case.op)

    def nobody_runs(self, op: str) -> bool:
        return op not in self._ran and self._drawn[op] >= _PATIENCE

    def failures(self) -> int:
        return sum(self._failures[pair] for pair in enumerate(self._variants()))

    def hand_to(self, session: Session) -> None:
        """As if the session had run only the kept cases, each backend under the variant that fits all cases best."""
        variants = self._variants()
        session.table = Table([*map(_with_variant, self.subjects, variants)], {})
        session.table.rows = {
            template.id: [Judged((each.results[i],), each.output) for each, i in zip(cells, variants, strict=True)]
            for template, cells in self._kept
        }
        session.selection = Selection([Spec("fuzz", Path("fuzz"), tuple(template for template, _ in self._kept))])

    def with_tallies(self, run: Run) -> Run:
        """Account for all that the run does not list."""
        counts: Counter[tuple[str, str, Status]] = Counter()
        variants = self._variants()
        for (backend, variant, op, _, status), count in self._counts.items():
            if variant == variants[backend]:
                counts[op, self.subjects[backend].source.name, status] += count
        tallies = tuple(Tally(*kind, count) for kind, count in sorted((counts - run.counts()).items()))
        return replace(run, tallies=tallies, specs=(*run.specs, SpecRecord("fuzz", "", self.cases - len(run.specs), 0)))

    def _variants(self) -> list[int]:
        failures = [
            [self._failures[backend, variant] for variant in range(len(variants_of(subject.profile)))]
            for backend, subject in enumerate(self.subjects)
        ]
        return [counts.index(min(counts)) for counts in failures]


def _with_variant(subject: Subject, index: int) -> Subject:
    return replace(subject, profile=pinned(subject.profile, list(variants_of(subject.profile))[index]))
