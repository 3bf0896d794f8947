"""Asking a backend whether another case fails in the same way as one that did."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from opconform.core.case import Case
from opconform.core.result import Result
from opconform.core.tensor import Array
from opconform.execute.executors import Workers
from opconform.explain.causes.observation import observe
from opconform.explain.causes.theory import Theory
from opconform.judge.compare import wrong_form
from opconform.judge.expected import Expectations, Expected
from opconform.judge.goldens import Golden
from opconform.judge.standard import Standard
from opconform.judge.tolerance import outside
from opconform.ops.reads import Element
from opconform.run.backends import BackendUnderTest
from opconform.run.batch import replies_to, verdicts


class Answer(NamedTuple):
    result: Result
    outputs: Sequence[Array]
    standards: Sequence[Standard]

    @property
    def case(self) -> Case:
        return self.standards[0].expected.case


def answer(workers: Workers, backend: BackendUnderTest, case: Case, golden: Golden | None = None) -> Answer:
    """Run one valid case on a backend that has one variant of its profile."""
    (reply,) = replies_to(workers, backend, [case])
    expectations = Expectations(case, golden)
    (result,) = verdicts(backend, case, expectations, reply)
    return Answer(result, reply.outputs, backend.standards(expectations))


def way_of_failing(result: Result) -> tuple[str, ...]:
    """Give the status, and within it: the misuse of memory, the signal, the exception, or a wrong dtype or shape.

    Faults in two functions of C kernels are two ways.
    """
    function = result.place.rpartition(" (")[0].split(" in ")[-1:] if result.place else []
    if result.cause:
        return result.status, result.cause, *function
    if result.status == "fail":
        return result.status, result.message.split()[0] if result.elements is None else ""
    return result.status, *result.symptoms, *function


@dataclass(frozen=True)
class Probe:
    workers: Workers
    backend: BackendUnderTest
    way: tuple[str, ...]
    theory: Theory  # it must reproduce the output, if it names a fault
    others: Sequence[Theory]  # these must not
    is_wanted: Callable[[Case], bool] = lambda case: True

    def ask(self, case: Case) -> Answer:
        return answer(self.workers, self.backend, case)

    def fails(self, given: Answer) -> bool | None:
        """True if it fails in this way, and False if it passes although the fault could have shown. Else None."""
        if given.result.status in ("pass", "xpass"):
            right = [standard.expected.values for standard in given.standards]
            if self.theory.faults:
                return False if self.theory.hypothesis.test(right, given.standards) is not None else None
            return False
        if not given.result.failed or way_of_failing(given.result) != self.way or not self.is_wanted(given.case):
            return None
        if len(given.outputs) != len(given.standards) or not (self.theory.faults or self.others):
            return True
        fits = observe(given.outputs, given.standards, [self.theory, *self.others]).fits
        is_other = (self.theory.faults and not fits.get(self.theory)) or any(map(fits.get, self.others))
        return None if is_other else True


def is_blank(standards: Sequence[Standard]) -> bool:
    """Whether the right outputs hold only zeros, NaN and saturated values, which most faulty kernels give too."""

    def is_trivial(expected: Expected) -> bool:
        y = expected.tensor
        return bool(np.isin(np.nan_to_num(expected.wide), (0, *(y.bounds if y.is_quantized else ()))).all())

    return all(is_trivial(each.expected) for each in standards)


def wrong_element(given: Answer) -> Element | None:
    for position, (actual, standard) in enumerate(zip(given.outputs, given.standards, strict=False)):
        if wrong_form(actual, standard.expected.tensor):
            return None
        if len(wrong := np.argwhere(outside(actual, standard.expected, standard.tolerance))):
            return Element(position, tuple(map(int, wrong[0])))
    return None
