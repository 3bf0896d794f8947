"""Words for the lengths and attributes at which one case fails and passes, where no condition accounts for a group."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from opconform import ops
from opconform.core.case import Case
from opconform.explain.conditions.condition import Condition
from opconform.explain.conditions.facts import Facts, Subject, parameter_sources
from opconform.ops.describe import spell
from opconform.sequences import evenly

_MOST_LENGTHS = 5  # that are listed for each outcome
_MOST_VALUES = 3  # of an attribute, likewise
_LEAST_THRESHOLD = 4  # below it, a pass shows only that a fault needs some elements


class Sweep(NamedTuple):
    """One case at several lengths of one axis, or at several values of one attribute."""

    failing: Mapping[Any, Case]
    passing: Mapping[Any, Case]
    attribute: str = ""


def attribute_sweeps(base: Case, failing: Sequence[Case], passing: Sequence[Case]) -> Iterator[Sweep]:
    """Collect the cases that differ from a failing one in a single attribute, where that is a list."""
    sides: defaultdict[str, tuple[dict[Any, Case], ...]] = defaultdict(lambda: ({}, {}))
    form = [(x.dtype, x.shape) for x in base.inputs]
    for side, cases in enumerate((failing, passing)):
        for case in (each for each in cases if [(x.dtype, x.shape) for x in each.inputs] == form):
            changed = [name for name, value in case.attrs.items() if value != base.attrs.get(name)]
            if len(changed) == 1 and isinstance(base.attrs.get(name := changed[0]), tuple):
                sides[name][side][case.attrs[name]] = case
    return (Sweep({base.attrs[name]: base, **fails}, passes, name) for name, (fails, passes) in sides.items())


def patterns(sweeps: Sequence[Sweep], condition: Condition) -> Iterator[str]:
    """Describe the attribute and the lengths with the most passes that the condition does not account for."""
    surprises = [(_surprises(each, condition), each) for each in sweeps if each.failing]
    ranked = [each for count, each in sorted(surprises, key=lambda pair: -pair[0]) if count]
    of_attributes = [_of_attribute(each, condition) for each in ranked if each.attribute][:1]
    of_lengths: dict[Subject, str] = {}
    for subject, words in filter(None, (_of_length(each) for each in ranked if not each.attribute)):
        of_lengths.setdefault(subject, words)
    for words in islice([*of_attributes, *of_lengths.values()], 2):
        yield f"one case fails with {words}"


def _surprises(sweep: Sweep, condition: Condition) -> int:
    """Count the passes that meet the condition, and do not come of a default or of too few elements."""
    inside = {value: case for value, case in sweep.passing.items() if condition.holds(Facts(case))}
    if name := sweep.attribute:
        return sum(not ops.operator(case.op).attributes[name].is_default(value) for value, case in inside.items())
    return sum(length > min(sweep.failing) or length >= _LEAST_THRESHOLD for length in inside)


def _of_attribute(sweep: Sweep, condition: Condition) -> str:
    passes = sorted(sweep.passing, key=lambda v: (not condition.holds(Facts(sweep.passing[v])), isinstance(v, str)))
    listed = (" or ".join(map(spell, values[:_MOST_VALUES])) for values in (list(sweep.failing), passes))
    return "{} = {} and passes with {}".format(sweep.attribute, *listed)


def _of_length(sweep: Sweep) -> tuple[Subject, str] | None:
    """Name the length by the plainest fact that equals it throughout."""
    cases = evenly(sorted({**sweep.failing, **sweep.passing}.items()), 3)
    if not (equal := set.intersection(*(_equal_to(length, case) for length, case in cases))):
        return None
    subject = min(equal, key=lambda subject: (subject.cost, subject.name))
    fails = sorted(sweep.failing)[:_MOST_LENGTHS]
    nearest = sorted(sweep.passing, key=lambda length: min(abs(length - other) for other in fails))
    listed = (", ".join(map(str, lengths)) for lengths in (fails, sorted(nearest[:_MOST_LENGTHS])))
    return subject, "{} = {} and passes with {}".format(subject.name, *listed)


def _equal_to(length: int, case: Case) -> set[Subject]:
    facts = Facts(case)
    found = (item for source in parameter_sources(case.op) for item in facts.of(source).items())
    return {subject for subject, value in found if subject.counts and value == length}
