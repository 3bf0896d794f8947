"""An executor's share of a run: draw a batch of cases, give them to every backend, judge the replies."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from opconform import ops
from opconform.arithmetic.profiles import profiles, variants_of
from opconform.core.case import Case
from opconform.core.result import Reply, Result
from opconform.core.tensor import Array
from opconform.execute.executors import Workers
from opconform.generate.cases import generate_case
from opconform.generate.template import CaseTemplate
from opconform.judge.deviations import excuse, matching
from opconform.judge.deviations.wrong_output import Standard
from opconform.judge.expected import Expectations
from opconform.judge.goldens import Golden
from opconform.judge.verdict import judge, judge_rejection
from opconform.run.subjects import Subject, launch

_SECONDS = 1.0  # that a batch should take at most
_KNOWN_HANG = 2.0  # seconds
_MOST_CASES = 100
_MOST_ELEMENTS = 2**21


@dataclass(frozen=True)
class Batch:
    subjects: Sequence[Subject]
    templates: Sequence[CaseTemplate]
    goldens: Mapping[str, Golden]


class Judged(NamedTuple):
    results: tuple[Result, ...]  # under each variant of the backend's profile
    output: Array | None  # if any of them failed


def batches(
    subjects: Sequence[Subject], templates: Sequence[CaseTemplate], goldens: Mapping[str, Golden], jobs: int
) -> Iterator[Batch]:
    """Large enough to hide the cost of sending them; brief enough to keep all cores busy and lose little to Ctrl-C."""
    largest = min(_MOST_CASES, max(len(templates) // (4 * jobs), 1))
    started, most = time.monotonic(), 1
    start = elements = 0
    for end, template in enumerate(templates, 1):
        elements += template.case.elements
        if end - start == most or elements > _MOST_ELEMENTS or end == len(templates):
            part = templates[start:end]
            yield Batch(
                subjects, part, {template.id: goldens[template.id] for template in part if template.id in goldens}
            )
            start, elements = end, 0
            brief = int(end / (time.monotonic() - started) / jobs * _SECONDS)
            most = max(min(largest, 2 * most, brief), 1)


def warm_up(workers: Workers, subjects: Sequence[Subject]) -> None:
    """What an executor's first batch would wait for."""
    launch(workers, subjects)
    profiles()


def run_batch(workers: Workers, batch: Batch) -> list[Judged]:
    """By case, then by backend."""
    cases = [generate_case(template) for template in batch.templates]
    expectations = [None if case.reject else Expectations(case, batch.goldens.get(case.id)) for case in cases]
    replies = [_replies(workers, subject, cases) for subject in batch.subjects]
    return [
        _judged(verdicts(subject, case, expectations[i], replies[j][i]), replies[j][i])
        for i, case in enumerate(cases)
        for j, subject in enumerate(batch.subjects)
    ]


def _replies(workers: Workers, subject: Subject, cases: Sequence[Case]) -> list[Reply]:
    """A case that is known to hang is not given the whole timeout."""
    hangs = [deviation for deviation in subject.deviations if "timeout" in deviation.statuses]
    brief = [case for case in cases if hangs and matching(hangs, case)]
    replies: dict[Case, Reply] = {}
    for part, seconds in (
        ([c for c in cases if c not in brief], subject.timeout),
        (brief, min(subject.timeout, _KNOWN_HANG)),
    ):
        replies |= dict(zip(part, workers.of(subject.source, seconds).run(part), strict=True))
    return [replies[case] for case in cases]


def _judged(results: tuple[Result, ...], reply: Reply) -> Judged:
    return Judged(results, reply.output if any(result.failed for result in results) else None)


def verdicts(subject: Subject, case: Case, expectations: Expectations | None, reply: Reply) -> tuple[Result, ...]:
    name, variants = subject.source.name, variants_of(subject.profile)
    if expectations is None:
        return (judge_rejection(name, reply, case),) * len(variants)
    actual = reply.faulty_output if reply.output is None else reply.output
    wanted = {
        variant: expectations.golden if actual is None else expectations.for_profile(pick)
        for variant, pick in variants.items()
    }
    results = {each: judge(name, reply, expectations, each, subject.tolerances) for each in set(wanted.values())}
    if reply.kind in ("unsupported", "refused") or not (known := matching(subject.deviations, case)):
        return tuple(results[expected] for expected in wanted.values())
    golden = ops.operator(case.op).arithmetic(case)
    return tuple(
        excuse(
            results[expected],
            [each for each in known if not each.variants or variant in each.variants],
            actual,
            Standard(expected, variants[variant](case, golden), subject.tolerance(case)),
        )
        for variant, expected in wanted.items()
    )
