"""Known deviations: where a runtime is wrong, how, and why. docs/guides/deviations.md has the format."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from opconform.core.case import Case
from opconform.core.result import DeviationRecord, Result
from opconform.core.tensor import Array
from opconform.judge.compare import compare, wrong_form
from opconform.judge.deviations.predicate import Facts, Predicate
from opconform.judge.deviations.wrong_output import Claim, WrongOutput
from opconform.judge.standard import Standard
from opconform.judge.tolerance import outside
from opconform.text import counted


@dataclass(frozen=True)
class Deviation:
    name: str
    when: Predicate
    statuses: tuple[str, ...]
    reason: str
    versions: str
    link: str
    variants: tuple[str, ...]  # none is all
    output_varies: bool = False  # from run to run, so results leave it out and stay comparable
    output: WrongOutput | None = None
    symptoms: tuple[str, ...] = ()  # each is a part of a result's symptom
    excuses: str = ""  # the last two in words
    corrupts_memory: bool = False  # so its cases must not share a process with later ones

    def is_open(self, status: str) -> bool:
        """Whether it says nothing of how a failure with this status looks, as format 1 allowed."""
        if status == "fail":
            return not self.output and not self.symptoms
        return status != "timeout" and not self.symptoms

    def record(self) -> DeviationRecord:
        statuses = [status for status in self.statuses if self.is_open(status)]
        any_output = "fail" in statuses or (self.output and self.output.is_open)
        open_to = (*(["output"] if any_output else []), *(status for status in statuses if status != "fail"))
        return DeviationRecord(self.name, self.reason, self.versions, self.link, self.excuses, open_to)

    def has_symptom(self, symptom: str) -> bool:
        return any(part.lower() in symptom.lower() for part in self.symptoms)


def matching(deviations: Sequence[Deviation], case: Case) -> list[Deviation]:
    if case.reject:
        return []
    facts = Facts(case)
    return [deviation for deviation in deviations if deviation.when.holds(facts)]


def excuse(
    result: Result, deviations: Sequence[Deviation], outputs: Sequence[Array], standards: Sequence[Standard]
) -> Result:
    """Apply the deviations that match the result's case. Together they must account for all that failed."""
    if result.status == "pass":
        foreseen = (each for each in deviations if any(_foresees_failure(each, standard) for standard in standards))
        return replace(result, status="xpass", deviation=first.name) if (first := next(foreseen, None)) else result
    if not (known := [each for each in deviations if result.status in each.statuses]):
        return result
    with np.errstate(all="ignore"):
        found = _excusing(result, known, outputs, standards)
    if isinstance(found, Deviation):
        return _excused(result, found)
    if found_open := [each for each in known if each.is_open(result.status)]:
        return _excused(result, found_open[0])
    return replace(result, message=f"{result.message}; known deviation {known[0].name} does not explain {found}")


def _excused(result: Result, deviation: Deviation) -> Result:
    if deviation.output_varies and result.status == "fail":
        message = "the output is wrong, and varies from run to run"
        result = replace(result, message=message, samples=(), digest="", differing=None, distance=None)
    return replace(result, status="xfail", deviation=deviation.name)


def _excusing(
    result: Result, known: Sequence[Deviation], outputs: Sequence[Array], standards: Sequence[Standard]
) -> Deviation | str:
    """The deviation that explains the most, or else in words what none of them explains."""
    chosen = known[0]
    for symptom in result.symptoms:
        if not (fitting := [each for each in known if each.has_symptom(symptom)]):
            return symptom
        chosen = fitting[0]
    if outputs and len(outputs) != len(standards):
        return "this number of outputs"
    for actual, standard in zip(outputs, standards, strict=False):
        if compare(actual, standard.expected, standard.tolerance):
            if isinstance(found := _excusing_output(known, actual, standard), str):
                return found
            chosen = found
    return chosen


def _excusing_output(known: Sequence[Deviation], actual: Array, standard: Standard) -> Deviation | str:
    y, claims = standard.expected.tensor, _claims(known, standard)
    if not claims:
        return (
            f"wrong values in {standard.expected.name}" if len(standard.expected.case.outputs) > 1 else "wrong values"
        )
    if actual.size != y.size:
        return next((deviation for deviation, claim in claims if claim.predicts_whole(actual)), "this shape")
    stating = [deviation for deviation, claim in claims if claim.states_form_of(actual)]
    converted = actual.astype(y.dtype) if stating else actual
    if not stating or not (y.is_float or np.array_equal(converted, actual)):
        return "this dtype" if actual.dtype != y.dtype else "this shape"
    converted = converted.reshape(y.shape)
    failing = outside(converted, standard.expected, standard.tolerance)
    explained = np.array([claim.explains(converted, failing) for _, claim in claims])
    if len(rest := np.argwhere(failing & ~explained.any(axis=0))):
        first = tuple(map(int, rest[0]))
        element = standard.expected.name + y.name_element(first)
        return f"{counted(len(rest), 'value')}, first {element}, which is {converted[first]!s}"
    return stating[0] if wrong_form(actual, y) else claims[int(np.argmax([each.sum() for each in explained]))][0]


def _claims(deviations: Sequence[Deviation], standard: Standard) -> list[tuple[Deviation, Claim]]:
    stated = [(each, each.output) for each in deviations if each.output and each.output.speaks_of(standard.expected)]
    faults = [name for _, wrong in stated for name in wrong.arithmetic]
    return [(each, Claim(wrong, standard, faults)) for each, wrong in stated]


def _foresees_failure(deviation: Deviation, standard: Standard) -> bool:
    if deviation.output is None:
        return True
    with np.errstate(all="ignore"):
        return any(claim.foresees_failure() for _, claim in _claims([deviation], standard))
