"""From the runner's report to a reply, with a plain cause for each misuse of memory."""

from typing import NamedTuple

import numpy as np

from opconform.core.case import Case
from opconform.core.result import Reply
from opconform.core.tensor import Array, Tensor
from opconform.formats.c.params.fields import SIZE as PARAMS_SIZE
from opconform.formats.c.record import BUFFERS, Outcome, Report, split_misuses
from opconform.text import counted

_MOST_SCRATCH_BYTES = 2**30  # as in runner.c
_REASON_LENGTH = 1000

# Faults that show in the output: the cause, and what is so of the elements.
_UNSOUND_OUTPUT = {
    Outcome.UNWRITTEN: ("output left unwritten", "never written"),
    Outcome.OLD_OUTPUT: ("the result depends on old output contents", "changed by what the output held before"),
    Outcome.OLD_SCRATCH: ("the result depends on old scratch contents", "changed by what scratch memory held before"),
    Outcome.SURROUNDINGS: ("the result depends on bytes outside the buffers", "changed by the bytes around a buffer"),
    Outcome.UNSTABLE: ("the result changes from call to call", "different in a second call with the same values"),
}
_LATER_ENDINGS = {Outcome.CRASHED: "a crash", Outcome.FAILED: "an error code"}


class _Misuse(NamedTuple):
    cause: str
    message: str
    symptom: str  # the cause with its buffer and extent


def to_reply(report: Report, case: Case, slack: int) -> Reply:
    match report.outcome:
        case Outcome.ANSWERED:
            return Reply("output", (_values(report.payload, case.output),))
        case Outcome.NOT_SUPPORTED:
            return Reply("unsupported", message=_reason(report))
        case Outcome.NOT_VALID:
            return Reply("error", message=f"opc_plan rejected the case: {_reason(report)}")
        case Outcome.FAILED:
            return Reply("error", message=f"opc_run returned error code {report.offset}")
        case Outcome.NO_ROOM if report.amount > _MOST_SCRATCH_BYTES:
            return Reply("malformed", message=f"opc_plan asked for over 1 GiB of scratch memory: {report.amount} bytes")
        case Outcome.NO_ROOM:
            return too_large(case, report.amount)
        case Outcome.CRASHED:
            return Reply("crash", message=report.text)
        case Outcome.READY:
            return Reply("crash", message="the target restarted")
        case _:
            return _fault(report, case, slack)


def too_large(case: Case, scratch: int = 0) -> Reply:
    needed = 2 * sum(x.nbytes for x in (case.output, *case.inputs)) + scratch  # each tensor has a copy to compare with
    return Reply("unsupported", message=f"too large for the target's memory: the case needs over {needed} bytes")


def _reason(report: Report) -> str:
    return report.text[:_REASON_LENGTH] or "opc_plan gave no reason"


def _values(payload: bytes, output: Tensor) -> Array:
    return np.frombuffer(payload, np.dtype(output.dtype).newbyteorder("<")).astype(output.dtype).reshape(output.shape)


def _fault(report: Report, case: Case, slack: int) -> Reply:
    """The misuse that the runner met first is the cause."""
    reports, payload = split_misuses(report)
    found = [_misuse(each, case, slack) for each in reports]
    return Reply(
        "fault",
        message=found[0].message,
        cause=found[0].cause,
        misuses=tuple(sorted({each.symptom for each in found})),
        faulty_outputs=(_values(payload, case.output),) if payload else (),
    )


def _misuse(report: Report, case: Case, slack: int) -> _Misuse:
    if report.outcome in _UNSOUND_OUTPUT:
        return _unsound_output(report, case.output)
    if ending := _LATER_ENDINGS.get(report.outcome):
        return _Misuse(f"{ending} in a later call", f"the same case got an output, and then {ending}", ending)
    return _stray_access(report, case, slack)


def _stray_access(report: Report, case: Case, slack: int) -> _Misuse:
    name, offset, wrote = BUFFERS[report.buffer], report.offset, report.outcome is Outcome.WROTE
    sizes = {f"inputs[{i}]": x.nbytes for i, x in enumerate(case.inputs)}
    size = {**sizes, "output": case.output.nbytes, "params": PARAMS_SIZE}.get(name)
    side = "before" if offset < 0 else "past"
    message = f"the kernel {'changed' if wrote else 'touched'} byte {offset} of {name}"
    message += f", which has {counted(size, 'byte')}" if size is not None else ""
    if name == "output":
        cause = f"a write {side} the output"
    elif name == "scratch":
        cause = "a write outside the declared scratch"
    elif wrote:
        cause = "a changed input"
    else:
        cause = f"a read {side} an input"
        message += f"; the declared slack is {counted(slack, 'byte')}" if offset >= 0 else ""
    if name == "output":
        return _Misuse(cause, message, f"{cause} ({counted(report.amount, 'byte') if report.amount else 'its guard'})")
    extent = f", {counted(report.amount, 'byte')} {side} it" if report.amount else ""
    return _Misuse(cause, message, f"{cause} ({name}{extent})")


def _unsound_output(report: Report, output: Tensor) -> _Misuse:
    cause, state = _UNSOUND_OUTPUT[report.outcome]
    if not report.amount:
        return _Misuse(cause, "the same case got different answers", cause)
    first = [int(i) for i in np.unravel_index(report.offset // np.dtype(output.dtype).itemsize, output.shape)]
    verb = "is" if report.amount == 1 else "are"
    return _Misuse(cause, f"{report.amount} of {output.size} values {verb} {state}, first output{first}", cause)
