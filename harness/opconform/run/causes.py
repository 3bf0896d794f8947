"""Finding the faults that reproduce one backend's failures, at a cost of about one more run.

Every hypothesis is tried on a few failures of each operator, pairs and regions on fewer still, and the best of them on
all of its cases. None of this asks the backend: `investigation` does.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np

from opconform import ops
from opconform.arithmetic.behaviours import Behaviour
from opconform.execute.executors import Executors, Workers
from opconform.explain.causes import behaviours
from opconform.explain.causes.diagnosis import NO_CAUSE, Cause, diagnose, fit_counts, refinements, shortlist
from opconform.explain.causes.observation import Observation, observe
from opconform.explain.causes.theory import Theory, bare_regions, single_faults
from opconform.generate.cases import generate_case
from opconform.run.backends import BackendUnderTest
from opconform.run.results import BackendResults, CaseResult, by_operator
from opconform.sequences import evenly, in_parts

Answer = TypeVar("Answer")
Survey = Sequence[tuple[CaseResult, Sequence[Theory]]]  # each with the theories to test on it
Examine = Callable[[BackendUnderTest, CaseResult, Sequence[Theory]], Answer]
Observations = Mapping[CaseResult, Observation]

_SAMPLE = 24  # failures of an operator that meet every hypothesis
_SECOND_SAMPLE = 4  # of those that none fits, for the refinements
_GLANCE = 2  # failures of an operator and type, of which a behaviour must admit one to be tried on more
_SAMPLED_ELEMENTS = 20_000  # larger cases join the sample only where there are no others
_LEAST_FOR_A_PROFILE = 3  # failures
_BATCH = 50


class Diagnosis(NamedTuple):
    causes: Mapping[CaseResult, Cause]
    seen: Observations  # of the passing cases too, where an operator has a theory


def find_causes(executors: Executors, results: BackendResults) -> Diagnosis:
    backend = results.backend
    # A misuse of memory comes with its cause, and so does an invalid case that is answered.
    wrong = [each for each in results.cases if each.result.status == "fail" and not each.result.cause]
    passed = [each for each in results.cases if each.has_passed]
    failing, passing = by_operator(wrong), by_operator(passed)
    # Where no case passes, the fault is in all of them, and a few show it.
    samples = {op: evenly(_sample(group), _SAMPLE if passing[op] else _SAMPLE // 3) for op, group in failing.items()}
    shortlists = _shortlists(executors, backend, samples)
    survey = [(each, theories) for op, theories in shortlists.items() if theories for each in failing[op] + passing[op]]
    seen = _survey(executors, backend, survey, _observe)
    causes = _diagnose(seen)
    while misfits := _misfit_profiles(executors, backend, causes, len(wrong), passed):
        seen = {each: _without(misfits, observation) for each, observation in seen.items()}
        causes = _diagnose(seen)
    return Diagnosis(causes | dict(_behaviours(executors, backend, wrong, passed, causes)), seen)


def _diagnose(seen: Observations) -> dict[CaseResult, Cause]:
    failing, passing = (by_operator(each for each in seen if each.has_passed is side) for side in (False, True))
    overall = fit_counts(_part(seen, chain.from_iterable(failing.values())))
    causes: dict[CaseResult, Cause] = {}
    for op, group in failing.items():
        causes |= diagnose(_part(seen, group), [seen[each] for each in passing[op]], overall)
    return causes


def _misfit_profiles(
    executors: Executors,
    backend: BackendUnderTest,
    causes: Mapping[CaseResult, Cause],
    failures: int,
    passed: Sequence[CaseResult],
) -> set[Theory]:
    """Find the named profiles that do not fit the run. One fits if it mends most failures, and breaks nothing."""
    named = {each: cause.theory for each, cause in causes.items() if cause.theory.hypothesis.last_resort}
    unexplained = failures - len(causes) + len(named)
    counts = Counter(named.values())
    misfits = {
        theory
        for theory, count in counts.items()
        if count < max(_LEAST_FOR_A_PROFILE, unexplained / 2)
        or all(_holds_nan(each) for each in named if named[each] == theory)  # then NaN is what to speak of
    }
    if left := set(counts) - misfits:
        survey = [(each, [replace(theory, op=each.result.op) for theory in left]) for each in passed]
        misfits |= {theory for seen in _survey(executors, backend, survey, _observe).values() for theory in seen.fits}
    return misfits


def _holds_nan(each: CaseResult) -> bool:
    return any(np.isnan(x.wide).any() for x in generate_case(each.template).inputs)


def _without(theories: set[Theory], seen: Observation) -> Observation:
    return replace(seen, fits={theory: fits for theory, fits in seen.fits.items() if theory not in theories})


def _behaviours(
    executors: Executors,
    backend: BackendUnderTest,
    wrong: Sequence[CaseResult],
    passed: Sequence[CaseResult],
    causes: Mapping[CaseResult, Cause],
) -> Iterator[tuple[CaseResult, Cause]]:
    """Name a behaviour for the wrong outputs that no fault reproduces. A sample shows where that is worth trying."""
    groups = defaultdict(list)
    for each in (each for each in wrong if each.outputs and causes.get(each, NO_CAUSE) is NO_CAUSE):
        groups[_kernel(each)].append(each)
    passes = Counter(map(_kernel, passed)) if groups else Counter()
    samples = {key: _sample(group) for key, group in groups.items()}
    seen = _survey(executors, backend, [(each, ()) for key in samples for each in evenly(samples[key], _GLANCE)], _fit)
    likely = [sample for sample in samples.values() if any(any(seen.get(each, {}).values()) for each in sample)]
    seen |= _survey(executors, backend, [(each, ()) for sample in likely for each in sample if each not in seen], _fit)
    chosen = {
        key: behaviours.likeliest(
            [seen[each] for each in group if each in seen],
            len(group) / (len(group) + passes[key]),
            beside_a_fault=bool(causes),
        )
        for key, group in groups.items()
    }
    left = [(each, ()) for key, group in groups.items() if chosen[key] for each in group if each not in seen]
    seen |= _survey(executors, backend, left, _fit)
    # Where a behaviour admits the lesser part of an operator's failures, those are the slighter errors of one fault.
    balance = Counter[str]()
    for key, group in groups.items():
        balance[key[0]] += len(group) if chosen[key] else -len(group)
    for key, group in groups.items():
        if (behaviour := chosen[key]) and (balance[key[0]] >= 0 or behaviour is Behaviour.FLUSH_TO_ZERO):
            words = behaviours.in_words(behaviour, backend.profile)
            yield from ((each, Cause(behaviour=words)) for each in group if seen[each].get(behaviour))


def _kernel(each: CaseResult) -> tuple[str, str]:
    return each.result.op, ops.main_dtype(each.template.case)


def _shortlists(
    executors: Executors, backend: BackendUnderTest, samples: Mapping[str, Sequence[CaseResult]]
) -> dict[str, list[Theory]]:
    everything = {op: [*single_faults(op), *bare_regions()] for op in samples}
    seen = _survey(executors, backend, [(each, everything[op]) for op in samples for each in samples[op]], _observe)
    first = {op: _part(seen, sample) for op, sample in samples.items()}
    unexplained = {
        op: evenly([each for each in sample if not any(seen[each].fits.values())], _SECOND_SAMPLE)
        for op, sample in samples.items()
    }
    second = [(each, refinements(op, first[op])) for op in samples for each in unexplained[op]]
    again = _survey(executors, backend, second, _observe)
    overall = fit_counts(seen) + fit_counts(again)
    return {op: [*shortlist(first[op], overall), *shortlist(_part(again, unexplained[op]), overall)] for op in samples}


def _part(seen: Observations, cases: Iterable[CaseResult]) -> Observations:
    return {each: seen[each] for each in cases}


def _sample(failing: Sequence[CaseResult]) -> list[CaseResult]:
    answered = [each for each in failing if each.outputs]
    small = [each for each in answered if each.template.case.elements <= _SAMPLED_ELEMENTS]
    by_type = sorted(small, key=lambda each: ops.main_dtype(each.template.case))
    return evenly(by_type, _SAMPLE) or sorted(answered, key=lambda each: each.template.case.elements)[:2]


def _survey(
    executors: Executors, backend: BackendUnderTest, survey: Survey, examine: Examine[Answer]
) -> dict[CaseResult, Answer]:
    parts = in_parts(survey, min(_BATCH, len(survey) // (2 * executors.jobs) + 1))
    answers = dict(executors.map(_examine_each, ((examine, backend, part) for part in parts)))
    return {each: found for i, part in enumerate(parts) for (each, _), found in zip(part, answers[i], strict=True)}


def _examine_each(workers: Workers, task: tuple[Examine[Answer], BackendUnderTest, Survey]) -> list[Answer]:
    examine, backend, survey = task
    return [examine(backend, each, theories) for each, theories in survey]


def _observe(backend: BackendUnderTest, each: CaseResult, theories: Sequence[Theory]) -> Observation:
    held_to = each.standards(backend)
    actual = each.outputs if each.result.failed else [standard.expected.values for standard in held_to]
    return observe(actual, held_to, theories)


def _fit(backend: BackendUnderTest, each: CaseResult, theories: Sequence[Theory]) -> Mapping[Behaviour, bool]:
    return behaviours.fitting(each.outputs, each.standards(backend))
