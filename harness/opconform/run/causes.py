"""Finding the causes of one backend's failures, at a cost of about one more run.

Every hypothesis is tried on a few failures of each operator, pairs and regions on fewer still, and the best of them on
all of its cases.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import TypeVar

from opconform import ops
from opconform.arithmetic.behaviours import Behaviour
from opconform.execute.executors import Executors, Workers
from opconform.explain.causes import behaviours
from opconform.explain.causes.conditions import shared_condition
from opconform.explain.causes.diagnosis import (
    NO_CAUSE,
    Cause,
    diagnose,
    fit_counts,
    likely_regions,
    refinements,
    shortlist,
)
from opconform.explain.causes.observation import Observation, observe
from opconform.explain.causes.theory import Theory, bare_regions, single_faults
from opconform.run.backends import BackendUnderTest
from opconform.run.results import BackendResults, CaseResult

Item = TypeVar("Item")
Survey = Sequence[tuple[CaseResult, Sequence[Theory]]]  # each with the theories to test on it
Observations = Mapping[CaseResult, Observation]

_SAMPLE = 24  # failures of an operator that meet every hypothesis
_SECOND_SAMPLE = 4  # of those that none fits, for the refinements
_SAMPLED_ELEMENTS = 20_000  # larger cases join the sample only where there are no others
_MOST_PASSING = 1500  # of an operator
_BATCH = 50


def with_causes(executors: Executors, results: BackendResults) -> BackendResults:
    causes = _find_causes(executors, results.backend, results.cases)
    causes |= _behaviours(executors, results.backend, results.cases, causes)
    return replace(
        results, cases=[_with_cause(each, causes[each]) if each in causes else each for each in results.cases]
    )


def _with_cause(failure: CaseResult, cause: Cause) -> CaseResult:
    return replace(failure, cause=cause, result=replace(failure.result, cause=cause.text(failure.result.status)))


def _find_causes(
    executors: Executors, backend: BackendUnderTest, cases: Sequence[CaseResult]
) -> dict[CaseResult, Cause]:
    valid = [each for each in cases if not each.template.case.reject]
    # A misuse of memory comes with its cause.
    failing = _by_operator([each for each in valid if each.result.failed and not each.result.cause])
    passing = _by_operator([each for each in valid if each.result.status == "pass"])
    shortlists = _shortlists(executors, backend, {op: _sample(group) for op, group in failing.items()})
    witnesses = {op: _evenly(passing[op], _MOST_PASSING) for op in failing}
    survey = [(each, shortlists[op]) for op in failing for each in (*failing[op], *witnesses[op])]
    seen = _survey(executors, backend, survey)
    overall = fit_counts(_part(seen, chain.from_iterable(failing.values())))
    causes: dict[CaseResult, Cause] = {}
    for op, group in failing.items():
        causes.update(_causes(_part(seen, group), [seen[each] for each in witnesses[op]], overall))
    return causes


def _behaviours(
    executors: Executors, backend: BackendUnderTest, cases: Sequence[CaseResult], causes: Mapping[CaseResult, Cause]
) -> Iterator[tuple[CaseResult, Cause]]:
    """Name a behaviour for the wrong outputs that no fault reproduces. A sample shows where that is worth trying."""
    wrong = (each for each in cases if each.result.status == "fail" and each.outputs and not each.result.cause)
    groups = defaultdict(list)
    for each in (each for each in wrong if not causes.get(each, NO_CAUSE).theory.faults):
        groups[each.result.op, ops.main_dtype(each.template.case)].append(each)
    seen = _behaviour_fits(executors, backend, [each for group in groups.values() for each in _sample(group)])
    chosen = {
        key: behaviours.likeliest([seen[each] for each in group if each in seen]) for key, group in groups.items()
    }
    left = [each for key, group in groups.items() if chosen[key] for each in group if each not in seen]
    seen |= _behaviour_fits(executors, backend, left)
    has_faults = any(cause.theory.faults for cause in causes.values())
    for key, group in groups.items():
        # A fault in ties that shows elsewhere would pass for a layer in floats here.
        if (behaviour := chosen[key]) and not (has_faults and behaviour is Behaviour.VIA_FLOAT):
            words = behaviours.in_words(behaviour, backend.profile)
            yield from ((each, Cause(behaviour=words)) for each in group if seen[each].get(behaviour))


def _behaviour_fits(
    executors: Executors, backend: BackendUnderTest, failures: Sequence[CaseResult]
) -> dict[CaseResult, behaviours.Fits]:
    parts = [failures[start : start + _BATCH] for start in range(0, len(failures), _BATCH)]
    answers = executors.map(_fit_behaviours, ((backend, part) for part in parts))
    return {each: fits for position, found in answers for each, fits in zip(parts[position], found, strict=True)}


def _fit_behaviours(workers: Workers, task: tuple[BackendUnderTest, Sequence[CaseResult]]) -> list[behaviours.Fits]:
    backend, failures = task
    return [behaviours.fitting(each.outputs, each.standards(backend)) for each in failures]


def _shortlists(
    executors: Executors, backend: BackendUnderTest, samples: Mapping[str, Sequence[CaseResult]]
) -> dict[str, list[Theory]]:
    everything = {op: [*single_faults(op), *bare_regions()] for op in samples}
    seen = _survey(executors, backend, [(each, everything[op]) for op, sample in samples.items() for each in sample])
    first = {op: _part(seen, sample) for op, sample in samples.items()}
    unexplained = {
        op: _evenly([each for each in sample if not any(seen[each].fits.values())], _SECOND_SAMPLE)
        for op, sample in samples.items()
    }
    again = _survey(
        executors, backend, [(each, refinements(op, first[op])) for op in samples for each in unexplained[op]]
    )
    overall = fit_counts(seen) + fit_counts(again)
    return {
        op: [
            *shortlist(first[op], overall),
            *shortlist(_part(again, unexplained[op]), overall),
            *likely_regions(first[op]),
        ]
        for op in samples
    }


def _causes(
    failing: Observations, passing: Sequence[Observation], overall: Counter[Theory]
) -> Iterator[tuple[CaseResult, Cause]]:
    wrong = [each for each in failing if each.result.status == "fail"]
    yield from diagnose(_part(failing, wrong), passing, overall).items()
    for status in ("error", "crash", "timeout"):  # with no output to look at, only the parameters can tell
        group = [each for each in failing if each.result.status == status]
        facts = [failing[each].features for each in group]
        if group and (condition := shared_condition(facts, [seen.features for seen in passing])):
            yield from ((each, Cause(condition=condition)) for each in group)


def _part(seen: Observations, cases: Iterable[CaseResult]) -> Observations:
    return {each: seen[each] for each in cases}


def _by_operator(cases: Sequence[CaseResult]) -> Mapping[str, list[CaseResult]]:
    groups = defaultdict(list)
    for each in cases:
        groups[each.result.op].append(each)
    return groups


def _sample(failing: Sequence[CaseResult]) -> list[CaseResult]:
    answered = [each for each in failing if each.outputs]
    small = [each for each in answered if each.template.case.elements <= _SAMPLED_ELEMENTS]
    by_type = sorted(small, key=lambda each: ops.main_dtype(each.template.case))
    return _evenly(by_type, _SAMPLE) or sorted(answered, key=lambda each: each.template.case.elements)[:2]


def _evenly(items: Sequence[Item], count: int) -> list[Item]:
    return list(items) if len(items) <= count else [items[i * len(items) // count] for i in range(count)]


def _survey(executors: Executors, backend: BackendUnderTest, survey: Survey) -> Observations:
    size = min(_BATCH, len(survey) // (2 * executors.jobs) + 1)
    parts = [survey[start : start + size] for start in range(0, len(survey), size)]
    return {
        each: observation
        for position, observations in executors.map(_observe, ((backend, part) for part in parts))
        for (each, _), observation in zip(parts[position], observations, strict=True)
    }


def _observe(workers: Workers, task: tuple[BackendUnderTest, Survey]) -> list[Observation]:
    backend, survey = task
    observations = []
    for each, theories in survey:
        held_to = each.standards(backend)
        actual = each.outputs if each.result.failed else [standard.expected.values for standard in held_to]
        observations.append(observe(actual, held_to, theories))
    return observations
