"""Running cases on backends: one attempt for each pair."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress, takewhile

from opconform.arithmetic.profiles import pinned, variants_of
from opconform.core.result import Result
from opconform.core.tensor import Array
from opconform.execute.executors import Executors
from opconform.explain.causes.diagnosis import NO_CAUSE, Cause
from opconform.generate.cases import generate_case
from opconform.generate.template import CaseTemplate
from opconform.judge.expected import Expectations, Expected
from opconform.judge.goldens import Golden
from opconform.run.batch import Judged, batches, run_batch
from opconform.run.subjects import Subject

Progress = Callable[[int, int], None]  # cases done, cases in all
Cost = Callable[[Result], int]


@dataclass(frozen=True, eq=False)
class Attempt:
    template: CaseTemplate
    golden: Golden | None
    result: Result
    output: Array | None  # kept only where it was wrong
    cause: Cause = NO_CAUSE

    def expected(self, subject: Subject) -> Expected:
        """Draws the case again, which is cheaper than keeping it."""
        return Expectations(generate_case(self.template), self.golden).for_profile(subject.pick)


@dataclass(frozen=True)
class Column:
    """All attempts of one backend, in the order of the cases."""

    subject: Subject  # with the variant of its profile that judged them
    attempts: Sequence[Attempt]
    variants: tuple[str, ...] = ("",)  # all that would have fitted as well

    def with_results(self, change: Callable[[Result], Result]) -> "Column":
        changed = ((attempt, change(attempt.result)) for attempt in self.attempts)
        return replace(self, attempts=[a if result is a.result else replace(a, result=result) for a, result in changed])


class Table:
    """Collects judged cases in any order, so that a run can end at any moment with what it has."""

    def __init__(self, subjects: Sequence[Subject], goldens: Mapping[str, Golden]) -> None:
        self.subjects, self.goldens = subjects, goldens
        self.rows: dict[str, Sequence[Judged | None]] = {}  # by case id; in each, by backend, or None if left out

    def fill(
        self, executors: Executors, templates: Sequence[CaseTemplate], stop: Callable[[Judged], bool] = lambda _: False
    ) -> Iterator[int]:
        """Run the cases, yielding how many are done. Once `stop` holds for a reply, no further batch begins."""
        stopped, width = False, len(self.subjects)
        wanted = takewhile(lambda _: not stopped, batches(self.subjects, templates, self.goldens, executors.jobs))
        for _, answers in executors.map(run_batch, wanted):
            self.rows |= {answers[i].results[0].case: answers[i : i + width] for i in range(0, len(answers), width)}
            stopped = stopped or any(map(stop, answers))
            yield len(self.rows)

    def columns(self, templates: Sequence[CaseTemplate], cost: Cost = lambda result: result.failed) -> list[Column]:
        """Of those of the templates that are done. Each is judged by the profile's variant whose results cost least."""
        done = [template for template in templates if template.id in self.rows]
        cells = ([self.rows[template.id][i] for template in done] for i in range(len(self.subjects)))
        return [
            self._settle(subject, list(compress(done, column)), list(filter(None, column)), cost)
            for subject, column in zip(self.subjects, cells, strict=True)
        ]

    def _settle(
        self, subject: Subject, templates: Sequence[CaseTemplate], judged: Sequence[Judged], cost: Cost
    ) -> Column:
        variants = list(variants_of(subject.profile))
        costs = [0]  # a lone variant needs no count
        if len(variants) > 1:
            costs = [sum(cost(each.results[i]) for each in judged) for i in range(len(variants))]
        best = costs.index(min(costs))
        attempts = [
            Attempt(template, self.goldens.get(template.id), each.results[best], each.output)
            for template, each in zip(templates, judged, strict=True)
        ]
        fitting = tuple(variant for variant, total in zip(variants, costs, strict=True) if total == costs[best])
        return Column(replace(subject, profile=pinned(subject.profile, variants[best])), attempts, fitting)


def attempt_all(
    executors: Executors,
    subjects: Sequence[Subject],
    templates: Sequence[CaseTemplate],
    goldens: Mapping[str, Golden],
    progress: Progress,
) -> list[Column]:
    table = Table(subjects, goldens)
    for done in table.fill(executors, templates):
        progress(done, len(templates))
    return table.columns(templates)
