"""An executor's share of a run: draw a batch of cases, give them to every backend, judge the replies."""

import pickle
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from opconform.arithmetic.profiles import profiles, variants_of
from opconform.arithmetic.profiles.rules import unchanged
from opconform.core.case import Case
from opconform.core.result import Reply, Result
from opconform.core.tensor import Array
from opconform.execute.executors import Workers
from opconform.generate.cases import generate_case
from opconform.generate.template import CaseTemplate
from opconform.judge.deviations import Deviation, excuse, matching
from opconform.judge.expected import Expectations, Expected
from opconform.judge.goldens import Golden
from opconform.judge.standard import standards
from opconform.judge.verdict import judge, judge_declined, judge_rejection
from opconform.run.backends import BackendUnderTest, launch
from opconform.run.instruments import measured

_SECONDS = 1.0  # that a batch should take at most
_KNOWN_HANG = 2.0  # seconds
_DECLINED = ("unsupported", "refused")
_MOST_CASES = 100
_MOST_ELEMENTS = 2**21


@dataclass(frozen=True)
class Batch:
    backends: Sequence[BackendUnderTest]
    cases: Sequence[CaseTemplate | bytes]  # pickled, if drawn before
    goldens: Mapping[str, Golden]

    def draw(self) -> list[Case]:
        return [pickle.loads(each) if isinstance(each, bytes) else generate_case(each) for each in self.cases]


class Judged(NamedTuple):
    results: tuple[Result, ...]  # under each variant of the backend's profile
    outputs: tuple[Array, ...]  # if any of them failed


def batches(
    backends: Sequence[BackendUnderTest], templates: Sequence[CaseTemplate], goldens: Mapping[str, Golden], jobs: int
) -> Iterator[Batch]:
    """Cut batches that hide the cost of sending them, yet keep all cores busy and lose little to Ctrl-C."""
    largest = min(_MOST_CASES, max(len(templates) // (4 * jobs), 1))
    started, most = time.monotonic(), 1
    start = elements = 0
    for end, template in enumerate(templates, 1):
        elements += template.case.elements
        if end - start == most or elements > _MOST_ELEMENTS or end == len(templates):
            yield _batch(backends, templates[start:end], goldens)
            start, elements = end, 0
            brief = int(end / (time.monotonic() - started) / jobs * _SECONDS)
            most = max(min(largest, 2 * most, brief), 1)


def _batch(
    backends: Sequence[BackendUnderTest], templates: Sequence[CaseTemplate], goldens: Mapping[str, Golden]
) -> Batch:
    operators = {template.case.op for template in templates}
    return Batch(
        [for_operators(backend, operators) for backend in backends],
        [template.drawn or template for template in templates],
        {template.id: goldens[template.id] for template in templates if template.id in goldens},
    )


def warm_up(workers: Workers, backends: Sequence[BackendUnderTest]) -> None:
    """Load what an executor's first batch would wait for."""
    launch(workers, backends)
    profiles()


def run_batch(workers: Workers, batch: Batch) -> list[Judged]:
    """Draw, run and judge a batch. The answers are by case, then by backend."""
    cases = batch.draw()
    return judge_batch(batch, cases, ask_all(workers, batch.backends, cases))


def ask_all(workers: Workers, backends: Sequence[BackendUnderTest], cases: Sequence[Case]) -> list[Sequence[Reply]]:
    return [measured(workers, backend, cases, replies_to(workers, backend, cases)) for backend in backends]


def judge_batch(batch: Batch, cases: Sequence[Case], by_backend: Sequence[Sequence[Reply]]) -> list[Judged]:
    return [
        judged
        for case, *replies in zip(cases, *by_backend, strict=True)
        for judged in _judge_case(batch.backends, case, batch.goldens.get(case.id), replies)
    ]


def declined_by_all(
    backends: Sequence[BackendUnderTest], template: CaseTemplate, goldens: Mapping[str, Golden]
) -> list[Judged]:
    """Judge a case without drawing it, if each backend declines its whole operator. Otherwise the list is empty."""
    if not all(template.case.op in backend.declined for backend in backends):
        return []
    replies = [backend.declined[template.case.op] for backend in backends]
    return list(_judge_case(backends, template.case, goldens.get(template.id), replies))


def for_operators(backend: BackendUnderTest, operators: Collection[str]) -> BackendUnderTest:
    """Drop what concerns other operators, so that no case is matched against hundreds of deviations."""
    return replace(
        backend,
        deviations=tuple(each for each in backend.deviations if each.when.may_hold_for(operators)),
        declined={op: reply for op, reply in backend.declined.items() if op in operators},
    )


def _judge_case(
    backends: Sequence[BackendUnderTest], case: Case, stored: Golden | None, replies: Sequence[Reply]
) -> Iterator[Judged]:
    """Judge each backend's reply. The reference runs only if some backend took the case."""
    is_declined = not case.reject and all(reply.kind in _DECLINED for reply in replies)
    expectations = None if case.reject or is_declined else Expectations(case, stored)
    for backend, reply in zip(backends, replies, strict=True):
        if is_declined:
            result = judge_declined(backend.name, reply, case, stored, backend.tolerances)
            yield Judged((result,) * len(variants_of(backend.profile)), ())
        else:
            yield _judged(verdicts(backend, case, expectations, reply), reply)


def replies_to(workers: Workers, backend: BackendUnderTest, cases: Sequence[Case]) -> list[Reply]:
    """Run the cases on a backend.

    One that is known to hang is not given the whole timeout. One that is known to corrupt memory is its worker's last.
    """
    replies = {case: backend.declined[case.op] for case in cases if case.op in backend.declined}
    asked = [case for case in cases if case not in replies]

    def known_to(fault: Callable[[Deviation], bool]) -> list[Case]:
        deviations = list(filter(fault, backend.deviations))
        return [case for case in asked if deviations and matching(deviations, case)]

    brief, alone = known_to(lambda each: "timeout" in each.statuses), known_to(lambda each: each.corrupts_memory)
    for part, seconds in (
        ([c for c in asked if c not in brief and c not in alone], backend.timeout),
        ([c for c in brief if c not in alone], min(backend.timeout, _KNOWN_HANG)),
    ):
        replies |= dict(zip(part, workers.of(backend.source, seconds).run(part), strict=True))
    for case in alone:
        (replies[case],) = (worker := backend.worker(workers)).run([case])
        worker.stop()
    return [replies[case] for case in cases]


def _judged(results: tuple[Result, ...], reply: Reply) -> Judged:
    return Judged(results, reply.outputs if any(result.failed for result in results) else ())


def verdicts(
    backend: BackendUnderTest, case: Case, expectations: Expectations | None, reply: Reply
) -> tuple[Result, ...]:
    """Judge a reply under each variant of the backend's profile."""
    variants = variants_of(backend.profile)
    if expectations is None:
        return (judge_rejection(backend.name, reply, case),) * len(variants)
    outputs = reply.outputs or reply.faulty_outputs
    known = [] if reply.kind in _DECLINED else matching(backend.deviations, case)
    judged: dict[Expected, Result] = {}  # most variants expect the same
    results = []
    for variant, pick in variants.items():
        held_to = standards(expectations, pick if outputs else unchanged, backend.tolerances)
        if (expected := held_to[0].expected) not in judged:
            judged[expected] = judge(backend.name, reply, expectations, held_to)
        excuses = [each for each in known if not each.variants or variant in each.variants]
        results.append(excuse(judged[expected], excuses, outputs, held_to) if excuses else judged[expected])
    return tuple(results)
