"""Shrinking a failing case on a real backend."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.core.result import Reply, Result, Smallest
from opconform.errors import UserError
from opconform.execute.executors import Workers
from opconform.explain.causes.observation import observe
from opconform.explain.causes.theory import Theory
from opconform.explain.shrink import shrink
from opconform.explain.shrink.order import Index
from opconform.generate.cases import generate_case
from opconform.judge.compare import wrong_form
from opconform.judge.expected import Expectations
from opconform.judge.tolerance import outside
from opconform.ops.describe import describe_case
from opconform.run.attempts import Attempt
from opconform.run.batch import verdicts
from opconform.run.subjects import Subject
from opconform.spec.write import spec_text


@dataclass(frozen=True)
class ShrinkTask:
    subject: Subject  # with one variant of its profile
    attempt: Attempt
    seconds: float
    beside: Sequence[Attempt] = ()  # failures with other causes, into which this one must not turn


def shrink_attempt(workers: Workers, task: ShrinkTask) -> Smallest | None:
    """None if the failure does not come again, or lies only in the values that its spec states."""
    deadline = time.monotonic() + task.seconds
    subject, original = task.subject, task.attempt.result
    worker = workers.of(subject.source, subject.timeout)
    memory_fault = original.cause if original.status == "fail" and task.attempt.output is None else ""
    failures: list[Result] = []

    def probe(case: Case) -> Index | bool:
        (reply,) = worker.run([case])
        expectations = Expectations(case)
        (result,) = verdicts(subject, case, expectations, reply)
        if reply.cause != memory_fault or (not memory_fault and _symptom(result) != _symptom(original)):
            return False
        if (found := _wrong_element(task, reply, expectations)) is not False:
            failures.append(result)
        return found

    start = generate_case(task.attempt.template)
    if start.reject:
        return None
    smallest = shrink(start.blind(), probe, lambda: time.monotonic() > deadline)
    if smallest is None:
        return None
    tolerance = subject.tolerance(smallest)
    stated = replace(
        smallest,
        id="shrunk/smallest",
        outputs=(replace(smallest.output, data=ops.reference(smallest)),),
        tolerances=(tolerance,) if tolerance else (),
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
    """A shrunk spec can be made again, so a rerun may replace it. Once it has gained cases, it is the user's own."""
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace") if path.is_file() else ""
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    comment = " ".join(re.findall(r"(?m)^# (.*)", text))
    cases_and_matrix = re.findall(r"(?m)^[^#\n]*?\b(name: *\w*|matrix:)", text)
    if text and not ("shrunk. On " in comment and cases_and_matrix == ["name: smallest"]):
        raise UserError(f"{path} exists, and is no shrunk spec; add --force to replace it, or write somewhere else")


def _symptom(result: Result) -> tuple[str, str]:
    """The status, and within it: the signal, the kind of exception, or whether the dtype or shape is wrong."""
    if result.status == "fail":
        return result.status, result.message.split()[0] if result.elements is None else ""
    return result.status, result.message.partition(":")[0]


def _other_theories(task: ShrinkTask) -> list[Theory]:
    """Those that must not fit: either half of a pair; or, where no fault is named, the faults that are named nearby."""
    if faults := task.attempt.cause.theory.faults:
        return [Theory((fault,)) for fault in faults if len(faults) > 1]
    return [other.cause.theory for other in task.beside if other.cause.theory.faults]


def _wrong_element(task: ShrinkTask, reply: Reply, expectations: Expectations) -> Index | bool:
    """False unless the cause still holds."""
    if reply.output is None:
        return True
    subject, theory, case = task.subject, task.attempt.cause.theory, expectations.case
    expected, tolerance = expectations.for_profile(subject.pick), subject.tolerance(case)
    others = _other_theories(task)
    seen = observe(reply.output, expected, subject.arithmetic(case), tolerance, [theory, *others])
    if (theory.faults and not seen.fits.get(theory)) or any(map(seen.fits.get, others)):
        return False
    if theory.region and theory.region not in seen.regions:
        return False
    if wrong_form(reply.output, case.output):
        return True
    return tuple(map(int, np.argwhere(outside(reply.output, expected, tolerance))[0]))
