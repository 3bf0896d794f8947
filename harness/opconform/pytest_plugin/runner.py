"""How one pytest process runs its cases: a session, an executor, and one verdict at a time."""

from collections.abc import Sequence
from dataclasses import replace

from opconform.core.result import Result, Run
from opconform.execute.executors import Executors
from opconform.generate.template import CaseTemplate
from opconform.run.backends import BackendUnderTest
from opconform.run.batch import Batch, Judged, run_batch
from opconform.run.plan import Plan
from opconform.run.session import Session
from opconform.run.variants import VariantChoice


class CaseRunner:
    outline: Run  # the run with no results yet, for its specs, backends and flags; set by `start`

    def __init__(self, plan: Plan) -> None:
        self.session, self.executors = Session(plan), Executors(1)
        self.session.select()
        self.backends = [backend.name for backend in self.session.backends]
        self._choices: dict[str, VariantChoice] = {}  # by backend

    def start(self) -> None:
        self.session.start(self.executors)
        self.outline = replace(self.session.so_far(), pending=())

    def adopt(self, outline: Run) -> None:
        """Speak of specs and backends as another process does, whose paths may differ."""
        self.outline, self.backends = outline, [record.name for record in outline.backends]
        self.session.gate = self.session.gate.for_backends(outline.backends)
        self.session.table.backends = [
            replace(backend, source=replace(backend.source, name=name))
            for backend, name in zip(self.session.table.backends, self.backends, strict=True)
        ]

    def close(self) -> None:
        """End the executor and all that it started. A later call starts another."""
        executors, self.executors = self.executors, Executors(1)
        executors.__exit__()

    def judge(self, template: CaseTemplate, backend: str) -> Judged:
        table = self.session.table
        goldens = {template.id: table.goldens[template.id]} if template.id in table.goldens else {}
        try:
            return self.executors.call(run_batch, Batch([self._named(backend)], [template], goldens))[0]
        except BaseException:
            self.close()  # cut off by pytest-timeout, say: the late answer must not pass for the next test's
            raise

    def verdict(self, results: Sequence[Result]) -> Result:
        """Give a test's result. Only the whole run can settle the variant, so it fails only if it does under all."""
        name, gated = results[0].backend, list(map(self._gated, results))
        choice = self._choices.setdefault(name, VariantChoice(self._named(name).profile))
        choice.add(map(self.session.gate.apply, results))
        return min((gated[variant] for variant in choice.ranking), key=lambda result: result.fails_gate)

    def _named(self, backend: str) -> BackendUnderTest:
        return self.session.table.backends[self.backends.index(backend)]

    def _gated(self, result: Result) -> Result:
        if self.session.plan.update_baseline and result.failed:
            return replace(result, status="xfail", baseline="to be recorded")
        return self.session.gate.apply(result)
