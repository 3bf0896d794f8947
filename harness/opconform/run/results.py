"""Running cases on backends, and collecting a result for each pair."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from opconform.core.result import Result, Smallest
from opconform.core.tensor import Array
from opconform.execute.executors import Executors
from opconform.generate.cases import generate_case
from opconform.generate.template import CaseTemplate
from opconform.judge.expected import Expectations
from opconform.judge.goldens import Golden
from opconform.judge.standard import Standard
from opconform.run.backends import BackendUnderTest
from opconform.run.batch import Judged, batches, declined_by_all, run_batch
from opconform.run.variants import VariantChoice

Progress = Callable[[int, int], None]  # cases done, cases in all
Excuse = Callable[[Result], Result]  # applies a baseline


@dataclass(frozen=True, eq=False)
class CaseResult:
    """A result, with what it takes to explain it."""

    template: CaseTemplate
    golden: Golden | None
    result: Result
    outputs: tuple[Array, ...]  # kept only where one was wrong
    smallest: Smallest | None = None  # if it was shrunk

    @property
    def has_passed(self) -> bool:
        """Whether the backend gave the right output."""
        return self.result.status in ("pass", "xpass") and not self.template.case.reject

    def standards(self, backend: BackendUnderTest) -> tuple[Standard, ...]:
        """Work out what the outputs were held to. Drawing the case again is cheaper than keeping it."""
        return backend.standards(Expectations(generate_case(self.template), self.golden))


def by_operator(cases: Iterable[CaseResult]) -> defaultdict[str, list[CaseResult]]:
    groups = defaultdict(list)
    for each in cases:
        groups[each.result.op].append(each)
    return groups


@dataclass(frozen=True)
class BackendResults:
    """All results of one backend, in the order of the cases."""

    backend: BackendUnderTest  # with the variant of its profile that judged them
    cases: Sequence[CaseResult]
    variants: tuple[str, ...] = ("",)  # all that would have fitted as well

    @property
    def results(self) -> list[Result]:
        return [each.result for each in self.cases]

    def excused(self, excuse: Excuse) -> "BackendResults":
        pairs = zip(self.cases, map(excuse, self.results), strict=True)
        return replace(self, cases=[each if new is each.result else replace(each, result=new) for each, new in pairs])


class ResultTable:
    """Collects judged cases in any order, so that a run can end at any moment with what it has."""

    def __init__(self, backends: Sequence[BackendUnderTest], goldens: Mapping[str, Golden]) -> None:
        self.backends, self.goldens = backends, goldens
        self.rows: dict[str, Sequence[Judged | None]] = {}  # by case id; in each, by backend, or None if left out

    def fill(
        self, executors: Executors, templates: Sequence[CaseTemplate], stop: Callable[[Judged], bool] = lambda _: False
    ) -> Iterator[int]:
        """Run the cases, yielding how many are done. Once `stop` holds for a reply, no further batch begins."""
        stopped, width = False, len(self.backends)
        self.rows |= {
            each.id: judged for each in templates if (judged := declined_by_all(self.backends, each, self.goldens))
        }
        templates = [template for template in templates if template.id not in self.rows]
        wanted = takewhile(lambda _: not stopped, batches(self.backends, templates, self.goldens, executors.jobs))
        for _, answers in executors.map(run_batch, wanted):
            self.rows |= {answers[i].results[0].case: answers[i : i + width] for i in range(0, len(answers), width)}
            stopped = stopped or any(map(stop, answers))
            yield len(self.rows)

    def by_backend(self, templates: Sequence[CaseTemplate], excuse: Excuse = lambda same: same) -> list[BackendResults]:
        """List the results of those templates that are done, each backend's under the variant that fits it best."""
        done = [template for template in templates if template.id in self.rows]
        return [self._of_backend(position, done, excuse) for position in range(len(self.backends))]

    def _of_backend(self, position: int, templates: Sequence[CaseTemplate], excuse: Excuse) -> BackendResults:
        backend = self.backends[position]
        rows = [(template, judged) for template in templates if (judged := self.rows[template.id][position])]
        choice = VariantChoice(backend.profile)
        undecided = [judged for _, judged in rows] if len(choice.names) > 1 else []
        for judged in undecided:
            choice.add(map(excuse, judged.results))
        best = choice.best
        cases = [
            CaseResult(each, self.goldens.get(each.id), judged.results[best], judged.outputs) for each, judged in rows
        ]
        failures = [judged.results for judged in undecided if excuse(judged.results[best]).failed]
        # What fails under every variant is a fault of the kernel, and says nothing against the variant.
        is_mixed = bool(failures) and all(any(each.status == "pass" for each in results) for results in failures)
        return BackendResults(backend.pinned_to(choice.names[best]), cases, () if is_mixed else choice.fitting)


def run_all(
    executors: Executors,
    backends: Sequence[BackendUnderTest],
    templates: Sequence[CaseTemplate],
    goldens: Mapping[str, Golden],
    progress: Progress = lambda done, total: None,
) -> list[BackendResults]:
    table = ResultTable(backends, goldens)
    for done in table.fill(executors, templates):
        progress(done, len(templates))
    return table.by_backend(templates)
