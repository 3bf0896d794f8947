"""Failures that TFLite Micro has too. Many kernel libraries promise its outputs, so their users will want to know."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path

import numpy as np

from opconform.core.tensor import Array
from opconform.generate.cases import generate_case
from opconform.judge.deviations import Deviation, excuse, matching
from opconform.judge.deviations.reading import read_deviations
from opconform.judge.standard import Standard
from opconform.judge.tolerance import outside
from opconform.run.backends import BackendUnderTest
from opconform.run.results import CaseResult
from opconform.sequences import evenly

_SAMPLE = 12
_LEAST_SHARE = 0.8  # of the failures that meet the deviation's conditions


def like_micro(
    backend: BackendUnderTest, failures: Sequence[CaseResult], passes: Sequence[CaseResult]
) -> Iterator[tuple[str, list[CaseResult]]]:
    """Yield each known deviation of Micro's that gives some of one operator's wrong outputs: in words, with those."""
    known = [each for each in _predicted() if each.when.may_hold_for({failures[0].result.op})]
    sample = evenly(failures, _SAMPLE) if known else ()
    for deviation in (each for each in known if any(_fits(backend, each, failure) for failure in sample)):
        fits = {failure: _fits(backend, deviation, failure) for failure in failures}
        fitting = [failure for failure in failures if fits[failure]]
        is_usual = len(fitting) >= _LEAST_SHARE * sum(fit is not None for fit in fits.values())
        if is_usual and sum(_refutes(backend, deviation, each) for each in passes) <= len(fitting):
            reason = " ".join(deviation.reason.split()).rstrip(".")
            yield f"the same output as TFLite Micro's known deviation {deviation.name} ({reason})", fitting


@cache
def _predicted() -> list[Deviation]:
    """List those that say exactly what the wrong output is."""
    path = Path(str(files("opconform.backends.deviations") / "tflite-micro.yaml"))
    return [each for each in read_deviations(path) if each.output and each.output.arithmetic]


def _fits(backend: BackendUnderTest, deviation: Deviation, failure: CaseResult) -> bool | None:
    """None if the case does not meet its conditions. A deviation that would excuse other values too fits nothing."""
    held_to = failure.standards(backend)
    if not matching([deviation], held_to[0].expected.case):
        return None

    def excuses(outputs: Sequence[Array]) -> bool:
        return excuse(failure.result, [deviation], outputs, held_to).status == "xfail"

    return excuses(failure.outputs) and not excuses(list(map(_otherwise_wrong, failure.outputs, held_to)))


def _refutes(backend: BackendUnderTest, deviation: Deviation, passed: CaseResult) -> bool:
    """Whether a case passed that the deviation would have failed."""
    if not matching([deviation], generate_case(passed.template)):
        return False
    held_to = passed.standards(backend)
    return excuse(passed.result, [deviation], [each.expected.values for each in held_to], held_to).status == "xpass"


def _otherwise_wrong(actual: Array, standard: Standard) -> Array:
    if actual.shape != standard.expected.wide.shape:
        return actual
    return np.where(outside(actual, standard.expected, standard.tolerance), np.asarray(77, actual.dtype), actual)
