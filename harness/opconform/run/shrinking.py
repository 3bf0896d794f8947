"""Shrinking a failing case on a real backend."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from opconform import ops
from opconform.core.case import Case, Tolerance
from opconform.core.result import Result, Smallest
from opconform.core.tensor import Array, Tensor
from opconform.errors import UserError
from opconform.execute.executors import Workers
from opconform.explain.causes.observation import observe
from opconform.explain.causes.theory import Theory
from opconform.explain.shrink import shrink
from opconform.generate.cases import generate_case
from opconform.judge.compare import wrong_form
from opconform.judge.expected import Expectations
from opconform.judge.standard import Standard
from opconform.judge.tolerance import outside
from opconform.ops.describe import describe_case
from opconform.ops.reads import Element
from opconform.run.backends import BackendUnderTest
from opconform.run.batch import verdicts
from opconform.run.results import CaseResult
from opconform.spec.write import spec_text


@dataclass(frozen=True)
class ShrinkTask:
    backend: BackendUnderTest  # with one variant of its profile
    failure: CaseResult
    seconds: float
    beside: Sequence[CaseResult] = ()  # failures with other causes, into which this one must not turn


def shrink_failure(workers: Workers, task: ShrinkTask) -> Smallest | None:
    """Shrink a failing case. None if the failure does not come again, or lies only in values that its spec states."""
    deadline = time.monotonic() + task.seconds
    backend, original = task.backend, task.failure.result
    memory_fault = original.cause if original.status == "fail" and not task.failure.outputs else ""
    failures: list[Result] = []

    def probe(case: Case) -> Element | bool:
        (reply,) = backend.worker(workers).run([case])
        expectations = Expectations(case)
        (result,) = verdicts(backend, case, expectations, reply)
        if reply.cause != memory_fault or (not memory_fault and _symptom(result) != _symptom(original)):
            return False
        if (found := _wrong_element(task, reply.outputs, backend.standards(expectations))) is not False:
            failures.append(result)
        return found

    start = generate_case(task.failure.template)
    if start.reject:
        return None
    smallest = shrink(start.blind(), probe, lambda: time.monotonic() > deadline)
    if smallest is None:
        return None
    stated = replace(
        smallest,
        id="shrunk/smallest",
        outputs=tuple(map(Tensor.with_values, smallest.outputs, ops.references(smallest))),
        tolerances=_one_tolerance(backend.standards(Expectations(smallest))),
        follow_profile=bool(ops.operator(smallest.op).steps(smallest)),
    )
    comment = f"{original.case}, shrunk. On {original.backend}: {failures[-1].message}"
    comment += f"\nCause: {original.cause}" if original.cause else ""
    return Smallest(
        sum(x.size for x in smallest.inputs),
        describe_case(smallest),
        failures[-1].message,
        spec_text([stated], comment),
    )


def check_replaceable(path: Path) -> None:
    """Refuse to replace anything but a shrunk spec, which can be made again. With more cases, it is the user's own."""
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace") if path.is_file() else ""
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    comment = " ".join(re.findall(r"(?m)^# (.*)", text))
    cases_and_matrix = re.findall(r"(?m)^[^#\n]*?\b(name: *\w*|matrix:)", text)
    if text and not ("shrunk. On " in comment and cases_and_matrix == ["name: smallest"]):
        raise UserError(f"{path} exists, and is no shrunk spec; add --force to replace it, or write somewhere else")


def _symptom(result: Result) -> tuple[str, str]:
    """Give the status, and within it: the signal, the kind of exception, or whether the dtype or shape is wrong."""
    if result.status == "fail":
        return result.status, result.message.split()[0] if result.elements is None else ""
    return result.status, result.message.partition(":")[0]


def _one_tolerance(held_to: Sequence[Standard]) -> tuple[Tolerance, ...]:
    """Join the outputs' tolerances into the one that a written case can have."""
    stated: dict[str, Any] = {}
    for standard in held_to:
        stated |= standard.tolerance.stated() if standard.tolerance else {}
    return (Tolerance(**stated),) if stated else ()


def _other_theories(task: ShrinkTask) -> list[Theory]:
    """List those that must not fit: either half of a pair or, where no fault is named, the faults named nearby."""
    if (theory := task.failure.cause.theory).faults:
        return [Theory((fault,), op=theory.op) for fault in theory.faults if len(theory.faults) > 1]
    return [other.cause.theory for other in task.beside if other.cause.theory.faults]


def _wrong_element(task: ShrinkTask, outputs: Sequence[Array], held_to: Sequence[Standard]) -> Element | bool:
    """Find a wrong element. True if the failure has none, and False unless its cause still holds."""
    if len(outputs) != len(held_to):
        return True
    theory, others = task.failure.cause.theory, _other_theories(task)
    seen = observe(outputs, held_to, [theory, *others])
    if (theory.faults and not seen.fits.get(theory)) or any(map(seen.fits.get, others)):
        return False
    if theory.region and theory.region not in seen.regions:
        return False
    for position, (actual, standard) in enumerate(zip(outputs, held_to, strict=True)):
        if wrong_form(actual, standard.expected.tensor):
            return True
        if len(wrong := np.argwhere(outside(actual, standard.expected, standard.tolerance))):
            return Element(position, tuple(map(int, wrong[0])))
    return False
