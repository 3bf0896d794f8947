"""Finding the causes of one backend's failures, at a cost of about one more run.

Every hypothesis is tried on a few failures of each operator, pairs and regions on fewer still, and the best of them on
all of its cases.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from opconform.execute.executors import Executors, Workers
from opconform.explain.causes.conditions import shared_condition
from opconform.explain.causes.diagnosis import Cause, diagnose, fit_counts, likely_regions, refinements, shortlist
from opconform.explain.causes.observation import Observation, observe
from opconform.explain.causes.theory import Theory, bare_regions, single_faults
from opconform.run.attempts import Attempt, Column
from opconform.run.subjects import Subject

Item = TypeVar("Item")
Survey = Sequence[tuple[Attempt, Sequence[Theory]]]  # each with the theories to test on it

_SAMPLE = 24  # failures of an operator that meet every hypothesis
_SECOND_SAMPLE = 4  # of those that none fits, for the refinements
_SAMPLED_ELEMENTS = 20_000  # larger cases join the sample only where there are no others
_MOST_PASSING = 1500  # of an operator
_BATCH = 50


def with_causes(executors: Executors, column: Column) -> Column:
    causes = _find_causes(executors, column.subject, column.attempts)
    attempts = [
        replace(a, cause=causes[a], result=replace(a.result, cause=causes[a].text(a.result.status)))
        if a in causes
        else a
        for a in column.attempts
    ]
    return replace(column, attempts=attempts)


def _find_causes(executors: Executors, subject: Subject, attempts: Sequence[Attempt]) -> dict[Attempt, Cause]:
    # A misuse of memory comes with its cause.
    failing = _by_operator(
        [a for a in attempts if a.result.failed and not a.result.cause and not a.template.case.reject]
    )
    passing = _by_operator([a for a in attempts if a.result.status == "pass" and not a.template.case.reject])
    shortlists = _shortlists(executors, subject, {op: _sample(group) for op, group in failing.items()})
    witnesses = {op: _evenly(passing[op], _MOST_PASSING) for op in failing}
    seen = _survey(executors, subject, [(a, shortlists[op]) for op in failing for a in (*failing[op], *witnesses[op])])
    overall = fit_counts({a: seen[a] for group in failing.values() for a in group})
    return {
        attempt: cause
        for op, group in failing.items()
        for attempt, cause in _causes(group, seen, [seen[a] for a in witnesses[op]], overall)
    }


def _shortlists(
    executors: Executors, subject: Subject, samples: Mapping[str, Sequence[Attempt]]
) -> dict[str, list[Theory]]:
    everything = [*single_faults(), *bare_regions()]
    seen = _survey(executors, subject, [(a, everything) for sample in samples.values() for a in sample])
    first = {op: {a: seen[a] for a in sample} for op, sample in samples.items()}
    open_cases = {
        op: _evenly([a for a in sample if not any(seen[a].fits.values())], _SECOND_SAMPLE)
        for op, sample in samples.items()
    }
    again = _survey(executors, subject, [(a, refinements(first[op])) for op in samples for a in open_cases[op]])
    overall = fit_counts(seen) + fit_counts(again)
    return {
        op: [
            *shortlist(first[op], overall),
            *shortlist({a: again[a] for a in open_cases[op]}, overall),
            *likely_regions(first[op]),
        ]
        for op in samples
    }


def _causes(
    failing: Sequence[Attempt],
    seen: Mapping[Attempt, Observation],
    passing: Sequence[Observation],
    overall: Counter[Theory],
) -> Iterator[tuple[Attempt, Cause]]:
    yield from diagnose({a: seen[a] for a in failing if a.result.status == "fail"}, passing, overall).items()
    for status in ("error", "crash", "timeout"):  # with no output to look at, only the parameters can tell
        group = [a for a in failing if a.result.status == status]
        if group and (condition := shared_condition([seen[a].features for a in group], [p.features for p in passing])):
            yield from ((attempt, Cause(condition=condition)) for attempt in group)


def _by_operator(attempts: Sequence[Attempt]) -> Mapping[str, list[Attempt]]:
    groups = defaultdict(list)
    for attempt in attempts:
        groups[attempt.result.op].append(attempt)
    return groups


def _sample(failing: Sequence[Attempt]) -> list[Attempt]:
    answered = [attempt for attempt in failing if attempt.output is not None]
    small = [attempt for attempt in answered if attempt.template.case.elements <= _SAMPLED_ELEMENTS]
    by_type = sorted(small, key=lambda attempt: attempt.template.case.inputs[0].dtype)
    return _evenly(by_type, _SAMPLE) or sorted(answered, key=lambda attempt: attempt.template.case.elements)[:2]


def _evenly(items: Sequence[Item], count: int) -> list[Item]:
    return list(items) if len(items) <= count else [items[i * len(items) // count] for i in range(count)]


def _survey(executors: Executors, subject: Subject, survey: Survey) -> dict[Attempt, Observation]:
    size = min(_BATCH, len(survey) // (2 * executors.jobs) + 1)
    parts = [survey[start : start + size] for start in range(0, len(survey), size)]
    return {
        attempt: observation
        for position, observations in executors.map(_observe, ((subject, part) for part in parts))
        for (attempt, _), observation in zip(parts[position], observations, strict=True)
    }


def _observe(workers: Workers, task: tuple[Subject, Survey]) -> list[Observation]:
    subject, survey = task
    observations = []
    for attempt, theories in survey:
        expected = attempt.expected(subject)
        actual = attempt.output if attempt.result.failed else expected.values
        observations.append(
            observe(actual, expected, subject.arithmetic(expected.case), subject.tolerance(expected.case), theories)
        )
    return observations
