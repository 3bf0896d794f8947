"""What a fuzzing run keeps of its cases, which does not grow with its length."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from opconform import ops
from opconform.core.result import FAILURES, Run, SpecRecord, Status, Tally
from opconform.generate.suite import Spec
from opconform.generate.template import CaseTemplate
from opconform.run.backends import BackendUnderTest
from opconform.run.batch import Judged
from opconform.run.results import ResultTable
from opconform.run.selection import Selection
from opconform.run.session import Session
from opconform.run.variants import VariantChoice

KEPT = 40  # cases of one backend, variant, operator, dtype and status; enough to find their causes

Row = tuple[CaseTemplate, Sequence[Judged]]  # by backend


class FuzzStatistics:
    """Counts every result under every variant, and keeps the first few cases of each kind."""

    def __init__(self, backends: Sequence[BackendUnderTest]) -> None:
        self.backends = backends
        self._choices = [VariantChoice(backend.profile) for backend in backends]
        self._counts: Counter[tuple[int, int, str, str, Status]] = Counter()  # backend, variant, op, dtype, status
        self._kept: list[Row] = []
        self._drawn: Counter[str] = Counter()  # by operator
        self._ran: set[str] = set()

    @property
    def cases(self) -> int:
        return self._drawn.total()

    def add(self, rows: Sequence[Row]) -> None:
        for template, cells in rows:
            wanted, dtype = False, ops.main_dtype(template.case)
            for backend, judged in enumerate(cells):
                self._choices[backend].add(judged.results)
                for variant, result in enumerate(judged.results):
                    self._counts[kind := (backend, variant, result.op, dtype, result.status)] += 1
                    wanted = wanted or self._counts[kind] <= KEPT
            self._kept += [(template, cells)] if wanted else []
            self._drawn[template.case.op] += 1
            if any(judged.results[0].status != "unsupported" for judged in cells):
                self._ran.add(template.case.op)

    def nobody_runs(self, op: str, patience: int) -> bool:
        """Whether at least so many of its cases were drawn, and all are unsupported."""
        return op not in self._ran and self._drawn[op] >= patience

    def failures(self) -> int:
        return sum(count for (_, _, status), count in self._under_best_variants().items() if status in FAILURES)

    def hand_to(self, session: Session) -> None:
        """Make it as if the session had run only the kept cases, each backend under the variant that fits all best."""
        best = [choice.best for choice in self._choices]
        names = (choice.names[choice.best] for choice in self._choices)
        session.table = ResultTable([*map(BackendUnderTest.pinned_to, self.backends, names)], {})
        session.table.rows = {
            template.id: [Judged((each.results[i],), each.outputs) for each, i in zip(cells, best, strict=True)]
            for template, cells in self._kept
        }
        session.selection = Selection([Spec("fuzz", Path("fuzz"), tuple(template for template, _ in self._kept))])

    def with_tallies(self, run: Run) -> Run:
        """Account for all that the run does not list."""
        unlisted = self._under_best_variants() - run.counts()
        tallies = tuple(Tally(*kind, count) for kind, count in sorted(unlisted.items()))
        return replace(run, tallies=tallies, specs=(*run.specs, SpecRecord("fuzz", "", self.cases - len(run.specs), 0)))

    def _under_best_variants(self) -> Counter[tuple[str, str, Status]]:
        """Count the results by operator, backend and status."""
        best = [choice.best for choice in self._choices]
        counts: Counter[tuple[str, str, Status]] = Counter()
        for (backend, variant, op, _, status), count in self._counts.items():
            if variant == best[backend]:
                counts[op, self.backends[backend].name, status] += count
        return counts
