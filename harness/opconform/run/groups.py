"""Sorting one operator's failures by the way in which they fail, before any experiment."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_

from opconform import ops
from opconform.explain.causes.diagnosis import NO_CAUSE, Cause
from opconform.explain.causes.theory import Theory
from opconform.explain.causes.wrong_values import Error
from opconform.run.backends import BackendUnderTest
from opconform.run.like_micro import like_micro
from opconform.run.probe import way_of_failing
from opconform.run.results import CaseResult
from opconform.sequences import evenly

_LEAST_APPROXIMATED = 3  # cases
_SAMPLE = 24
_SLIGHT_SHARE = 0.8


@dataclass(frozen=True)
class Group:
    members: Sequence[CaseResult]
    words: str = ""  # what goes wrong in them, as far as is known
    theory: Theory = NO_CAUSE.theory
    advice: str = ""  # how to accept it. One line must do for all members, so such a group is not split
    needs_condition: bool = True


def groups_of(
    backend: BackendUnderTest, causes: Mapping[CaseResult, Cause], passes: Sequence[CaseResult]
) -> list[Group]:
    """Group the failures of one operator, the most first."""
    alike = defaultdict(list)
    for failure, cause in causes.items():
        alike[way_of_failing(failure.result), cause].append(failure)
    groups = (group for (_, cause), members in alike.items() for group in _parts(backend, cause, members, passes))
    return sorted((group for group in groups if group.members), key=lambda group: -len(group.members))


def _parts(
    backend: BackendUnderTest, cause: Cause, members: Sequence[CaseResult], passes: Sequence[CaseResult]
) -> Iterator[Group]:
    words, _, advice = (members[0].result.cause or cause.text).partition("; if that is meant, ")
    whole = Group(members, words, cause.theory, advice)
    if not members[0].outputs:
        yield whole
        return
    for like, fitting in like_micro(backend, members, passes):
        # A fault that shows in more cases than Micro's is not Micro's.
        if (fitting := [each for each in fitting if each in whole.members]) and len(fitting) >= _least(whole):
            yield Group(fitting, like, needs_condition=False)
            whole = replace(whole, members=[each for each in whole.members if each not in fitting])
    if not whole.words and (slight := _slight_errors(backend, whole.members)):
        size, flags = reduce(or_, slight.values()).in_words()
        yield Group(list(slight), f"an approximation, off by at most {size}", advice=f"run with {flags}")
        whole = replace(whole, members=[each for each in whole.members if each not in slight])
    yield whole


def _least(group: Group) -> float:
    return len(group.members) * (1 if group.theory.faults else 0.3)


def _slight_errors(backend: BackendUnderTest, failures: Sequence[CaseResult]) -> dict[CaseResult, Error]:
    """Measure the failures that are only slightly off, if nearly all are and kernels approximate the operator.

    Beside many gross errors, the slight ones are more likely the same fault where it matters little.
    """

    def measured(cases: Sequence[CaseResult]) -> dict[CaseResult, Error]:
        return {each: error for each in cases if (error := Error.of(each.outputs, each.standards(backend)))}

    if len(failures) < _LEAST_APPROXIMATED or not ops.operator(failures[0].result.op).is_approximated:
        return {}
    sample = evenly(failures, _SAMPLE)
    return measured(failures) if len(measured(sample)) >= _SLIGHT_SHARE * len(sample) else {}
