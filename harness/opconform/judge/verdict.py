"""From a backend's reply to a result."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from opconform import ops
from opconform.core.case import Case, Tolerance
from opconform.core.dtypes import widen
from opconform.core.result import Reply, Result, Status
from opconform.core.tensor import Array
from opconform.errors import InvalidCase
from opconform.judge import tolerance as tolerances
from opconform.judge.compare import Mismatch, compare, wrong_form
from opconform.judge.degenerate import admits_zeros
from opconform.judge.digest import output_digest
from opconform.judge.expected import Expectations, Expected, source_of
from opconform.judge.goldens import Golden
from opconform.judge.standard import Standard, tolerance_of
from opconform.judge.symptoms import spoils_output, symptoms
from opconform.ops.describe import describe_case

_STATUS_OF: dict[str, Status] = {
    "unsupported": "unsupported",
    "refused": "unsupported",
    "error": "error",
    "malformed": "error",
    "fault": "fail",
    "crash": "crash",
    "timeout": "timeout",
}


def judge(backend: str, reply: Reply, expectations: Expectations, standards: Sequence[Standard]) -> Result:
    """Judge a reply to a valid case. It passes only if every output does."""
    case = expectations.case
    mismatches = _mismatches(reply.outputs or reply.faulty_outputs, standards)
    tolerated = (standard for standard in standards if standard.tolerance)
    named = next(iter(mismatches), None) or next(tolerated, standards[0])
    fields: dict[str, Any] = {
        "expected_from": expectations.source,
        "tolerance": tolerances.in_words(named.expected, named.tolerance),
    }
    if mismatches:
        fields |= {
            "digest": output_digest(*(reply.outputs or reply.faulty_outputs)),
            "samples": mismatches[named].samples,
        }
    if reply.kind != "output":
        # Values and memory use are two verdicts, so that an excuse for one does not hide the other.
        besides = f"; besides, {_message(mismatches)}" if mismatches and not spoils_output(reply.misuses) else ""
        return _result(case, backend, _STATUS_OF[reply.kind], reply, message=reply.message + besides, **fields)
    if len(reply.outputs) != len(standards):
        message = f"outputs: there are {len(reply.outputs)}, expected {len(standards)}"
        return _result(case, backend, "fail", reply, **fields | {"message": message})
    is_golden = not mismatches and not named.tolerance and standards[0].expected is expectations.golden[0]
    fields |= {"arithmetic": named.expected.arithmetic, **_distance(reply.outputs, expectations.golden, is_golden)}
    if mismatches:
        return _result(case, backend, "fail", reply, message=_message(mismatches), **fields)
    tests_little = any(admits_zeros(standard.expected, standard.tolerance) for standard in standards)
    return _result(case, backend, "pass", reply, tests_little=tests_little or None, **fields)


def _mismatches(outputs: Sequence[Array], standards: Sequence[Standard]) -> dict[Standard, Mismatch]:
    found = {
        each: compare(actual, each.expected, each.tolerance) for actual, each in zip(outputs, standards, strict=False)
    }
    return {standard: mismatch for standard, mismatch in found.items() if mismatch}


def _message(mismatches: Mapping[Standard, Mismatch]) -> str:
    first, *others = mismatches
    also = f"; also wrong: {', '.join(each.expected.name for each in others)}" if others else ""
    return mismatches[first].message + also


def judge_declined(
    backend: str, reply: Reply, case: Case, stored: Golden | None, overrides: Sequence[Tolerance]
) -> Result:
    """Give the result that `judge` would for a valid case that was declined, without its expected values."""
    tolerated = ((y, tolerance_of(case, position, overrides)) for position, y in enumerate(case.outputs))
    y, tolerance = next((pair for pair in tolerated if pair[1]), (case.output, None))
    fields = {"expected_from": source_of(case, stored), "tolerance": tolerances.describe(y, tolerance)}
    return _result(case, backend, "unsupported", reply, message=reply.message, **fields)


def judge_rejection(backend: str, reply: Reply, case: Case) -> Result:
    """A backend passes a `reject` case by reporting an error, with no crash and no output."""
    fields: dict[str, Any] = {"expected_from": "spec", "tolerance": "reject"}
    if reply.outputs:
        shape = list(reply.outputs[0].shape)
        message = f"the case is invalid, but the backend answered it with an output of shape {shape}"
        cause = f"an invalid case is answered instead of refused: {_broken_rule(case)}"
        fields |= {"digest": output_digest(*reply.outputs), "cause": cause}
        return _result(case, backend, "fail", reply, message=message, **fields)
    status: Status = "pass" if reply.kind in ("refused", "error") else _STATUS_OF[reply.kind]
    if status in ("crash", "timeout"):
        fields["cause"] = f"an invalid case is not refused: {_broken_rule(case)}"
    return _result(case, backend, status, reply, message=reply.message, **fields)


def _broken_rule(case: Case) -> str:
    try:
        ops.check(case)
    except InvalidCase as error:
        return str(error).replace("; ", ": ")
    return ""


def _result(case: Case, backend: str, status: Status, reply: Reply, **fields: Any) -> Result:
    if status not in ("pass", "unsupported"):
        fields |= {"parameters": describe_case(case), "log": reply.log, "cause": fields.get("cause", reply.cause)}
        fields |= {"symptoms": symptoms(reply), "place": reply.place}
    if reply.cost:
        fields |= reply.cost._asdict()
    return Result(case.id, case.op, backend, status, **fields)


def _distance(outputs: Sequence[Array], goldens: Sequence[Expected], is_golden: bool) -> dict[str, int | None]:
    """Count how far outputs of the right form are from the golden ones. `is_golden` spares the comparison."""
    pairs = list(zip(outputs, goldens, strict=True))
    if not is_golden and any(wrong_form(actual, golden.tensor) for actual, golden in pairs):
        return {}
    differing, distances = 0, [0 for golden in goldens if not golden.tensor.is_float]
    for actual, golden in () if is_golden else pairs:
        differing += int(np.count_nonzero(tolerances.outside(actual, golden, None)))
        if not golden.tensor.is_float:
            distances.append(int(tolerances.integer_distance(widen(actual), golden.wide).max()))
    elements = sum(actual.size for actual in outputs)
    return {"elements": elements, "differing": differing, "distance": max(distances, default=None)}
