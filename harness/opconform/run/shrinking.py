"""Shrinking a failing case on a real backend."""

import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from opconform import ops
from opconform.core.case import Case, Tolerance
from opconform.core.numbers import stored
from opconform.core.result import Result, Smallest
from opconform.core.tensor import Tensor
from opconform.errors import UserError
from opconform.explain.shrink import shrink
from opconform.judge.standard import Standard
from opconform.ops.describe import describe_case
from opconform.ops.reads import Element
from opconform.run.probe import Answer, Probe, wrong_element
from opconform.spec.write import spec_text

_VALUES_SHOWN = 6  # of an input


def shrink_failure(probe: Probe, case: Case, deadline: float) -> Answer | None:
    """Find the smallest case that fails in the same way, and its answer. None if this one does not fail again."""
    failures = []

    def wrong(candidate: Case) -> Element | bool:
        if not probe.fails(given := probe.ask(candidate)):
            return False
        failures.append(given)
        return wrong_element(given) or True

    return failures[-1] if shrink(case, wrong, lambda: time.monotonic() > deadline) else None


def smallest_record(shrunk: Answer, original: Result, cause: str) -> Smallest:
    case = shrunk.case
    stated = replace(
        case,
        id="shrunk/smallest",
        outputs=tuple(map(Tensor.with_values, case.outputs, ops.references(case))),
        tolerances=_one_tolerance(shrunk.standards),
        follow_profile=bool(ops.operator(case.op).steps(case)),
    )
    comment = f"{original.case}, shrunk. On {original.backend}: {shrunk.result.message}"
    comment += f"\nCause: {cause}" if cause else ""
    parameters = "; ".join([describe_case(case), *_few_values(case)])
    return Smallest(sum(x.size for x in case.inputs), parameters, shrunk.result.message, spec_text([stated], comment))


def _few_values(case: Case) -> Iterator[str]:
    for name, x in ops.named_inputs(case):
        if x.size <= _VALUES_SHOWN:
            yield f"{name} = [{', '.join(map(stored, x.wide.ravel().tolist()))}]"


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


def _one_tolerance(held_to: Sequence[Standard]) -> tuple[Tolerance, ...]:
    """Join the outputs' tolerances into the one that a written case can have."""
    stated: dict[str, Any] = {}
    for standard in held_to:
        stated |= standard.tolerance.stated() if standard.tolerance else {}
    return (Tolerance(**stated),) if stated else ()
