"""Where one pytest process runs its cases: a session, an executor, and one verdict at a time."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from opconform.core.result import Result, Run
from opconform.execute.config import load_config
from opconform.execute.discovery import find_backends
from opconform.execute.executors import Executors
from opconform.generate.template import CaseTemplate
from opconform.run.batch import Batch, Judged, run_batch
from opconform.run.plan import Plan
from opconform.run.session import Session


class Bench:
    outline: Run  # the run with no results yet, for its specs, backends and flags; set by `start`

    def __init__(self, plan: Plan) -> None:
        self.session, self.executors = Session(plan), Executors(1)
        self.session.select()
        sources = find_backends(plan.backends, load_config(plan.config), plan.c_options())
        self.backends = [source.name for source in sources]
        self._failures: Counter[tuple[str, int]] = Counter()  # so far, by backend and variant of its profile

    def start(self) -> None:
        self.session.start(self.executors)
        self.outline = replace(self.session.so_far(), pending=())

    def adopt(self, outline: Run) -> None:
        """Speak of specs and backends as another process does, whose paths may differ."""
        self.outline, self.backends = outline, [record.name for record in outline.backends]
        self.session.gate = self.session.gate.for_backends(outline.backends)
        self.session.table.subjects = [
            replace(subject, source=replace(subject.source, name=name))
            for subject, name in zip(self.session.table.subjects, self.backends, strict=True)
        ]

    def close(self) -> None:
        """End the executor and all that it started. A later call starts another."""
        executors, self.executors = self.executors, Executors(1)
        executors.__exit__()

    def judge(self, template: CaseTemplate, backend: str) -> Judged:
        table = self.session.table
        goldens = {template.id: table.goldens[template.id]} if template.id in table.goldens else {}
        subject = table.subjects[self.backends.index(backend)]
        try:
            return self.executors.call(run_batch, Batch([subject], [template], goldens))[0]
        except BaseException:
            self.close()  # cut off by pytest-timeout, say: the late answer must not pass for the next test's
            raise

    def verdict(self, results: Sequence[Result]) -> Result:
        """Only the whole run can settle the profile's variant, so a test fails only if it fails under all of them."""
        self._failures.update((result.backend, i) for i, result in enumerate(results) if result.failed)
        gated = list(map(self._gated, results))
        return gated[min(range(len(gated)), key=lambda i: (gated[i].fails_gate, self._failures[gated[i].backend, i]))]

    def _gated(self, result: Result) -> Result:
        if self.session.plan.update_baseline and result.failed:
            return replace(result, status="xfail", baseline="to be recorded")
        return self.session.gate.apply(result)
