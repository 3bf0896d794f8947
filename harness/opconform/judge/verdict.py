"""From a backend's reply to a result."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from opconform.core.case import Case, Tolerance
from opconform.core.result import Reply, Result, Status
from opconform.core.tensor import Array
from opconform.judge import tolerance as tolerances
from opconform.judge.compare import compare, wrong_form
from opconform.judge.degenerate import admits_zeros
from opconform.judge.digest import output_digest
from opconform.judge.expected import Expectations, Expected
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


def judge(
    backend: str, reply: Reply, expectations: Expectations, expected: Expected, overrides: Sequence[Tolerance]
) -> Result:
    """`overrides` win over the case's own tolerances, the first over the rest."""
    case = expectations.case
    tolerance = tolerances.governing(case.output, (*overrides, *case.tolerances))
    fields: dict[str, Any] = {
        "expected_from": expectations.source,
        "tolerance": tolerances.describe(case.output, tolerance),
    }
    if reply.output is None:
        fields |= {"message": reply.message, **_values_beside_fault(reply, expected, tolerance)}
        return _result(case, backend, _STATUS_OF[reply.kind], reply, **fields)
    fields["arithmetic"] = expected.arithmetic
    mismatch = compare(reply.output, expected, tolerance)
    if not mismatch and not tolerance and expected is expectations.golden:
        fields |= {"elements": reply.output.size, "differing": 0, "distance": None if case.output.is_float else 0}
    elif not wrong_form(reply.output, case.output):
        fields |= _distance(reply.output, expectations.golden)
    if mismatch:
        fields["digest"] = output_digest(reply.output)
        return _result(case, backend, "fail", reply, message=mismatch.message, samples=mismatch.samples, **fields)
    return _result(case, backend, "pass", reply, tests_little=admits_zeros(expected, tolerance) or None, **fields)


def judge_rejection(backend: str, reply: Reply, case: Case) -> Result:
    """A backend passes a `reject` case by reporting an error, with no crash and no output."""
    fields: dict[str, Any] = {"expected_from": "spec", "tolerance": "reject"}
    if reply.output is not None:
        message = f"the case is invalid, but the backend answered it with an output of shape {list(reply.output.shape)}"
        fields |= {"digest": output_digest(reply.output), "cause": "an invalid case is answered instead of refused"}
        return _result(case, backend, "fail", reply, message=message, **fields)
    status: Status = "pass" if reply.kind in ("refused", "error") else _STATUS_OF[reply.kind]
    return _result(case, backend, status, reply, message=reply.message, **fields)


def _values_beside_fault(reply: Reply, expected: Expected, tolerance: Tolerance | None) -> dict[str, Any]:
    """Values and memory use are two verdicts, so that an excuse for one does not hide the other."""
    if reply.faulty_output is None or not (mismatch := compare(reply.faulty_output, expected, tolerance)):
        return {}
    message = reply.message if spoils_output(reply.misuses) else f"{reply.message}; besides, {mismatch.message}"
    return {"message": message, "digest": output_digest(reply.faulty_output), "samples": mismatch.samples}


def _result(case: Case, backend: str, status: Status, reply: Reply, **fields: Any) -> Result:
    if status not in ("pass", "unsupported"):
        fields |= {"parameters": describe_case(case), "log": reply.log, "cause": fields.get("cause", reply.cause)}
        fields["symptoms"] = symptoms(reply)
    return Result(case.id, case.op, backend, status, **fields)


def _distance(actual: Array, golden: Expected) -> dict[str, int | None]:
    return {
        "elements": actual.size,
        "differing": int(np.count_nonzero(tolerances.outside(actual, golden, None))),
        "distance": None if golden.case.output.is_float else int(np.abs(actual - golden.wide).max()),
    }
