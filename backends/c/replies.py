"""From the runner's report to a reply, with a plain cause for each misuse of memory."""

import numpy as np

from opconform.case import Case
from opconform.formats.c.params.fields import SIZE as PARAMS_SIZE
from opconform.formats.c.record import BUFFERS, Outcome, Report
from opconform.result import Reply
from opconform.tensor import Tensor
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


def to_reply(report: Report, case: Case, slack: int) -> Reply:
    match report.outcome:
        case Outcome.ANSWERED:
            values = np.frombuffer(report.payload, np.dtype(case.output.dtype).newbyteorder("<"))
            return Reply("output", values.astype(case.output.dtype).reshape(case.output.shape))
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
        case Outcome.WROTE | Outcome.TOUCHED:
            return _stray_access(report, case, slack)
        case Outcome.CRASHED:
            return Reply("crash", message=report.text)
        case Outcome.READY:
            return Reply("crash", message="the target restarted")
        case _:
            return _unsound_output(report, case.output)


def too_large(case: Case, scratch: int = 0) -> Reply:
    needed = 2 * sum(x.nbytes for x in (case.output, *case.inputs)) + scratch  # each tensor has a copy to compare with
    return Reply("unsupported", message=f"too large for the target's memory: the case needs over {needed} bytes")


def _reason(report: Report) -> str:
    return report.text[:_REASON_LENGTH] or "opc_plan gave no reason"


def _stray_access(report: Report, case: Case, slack: int) -> Reply:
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
    return Reply("fault", message=message, cause=cause)


def _unsound_output(report: Report, output: Tensor) -> Reply:
    cause, state = _UNSOUND_OUTPUT[report.outcome]
    if not report.amount:
        return Reply("fault", message="the same case got different answers", cause=cause)
    first = [int(i) for i in np.unravel_index(report.offset // np.dtype(output.dtype).itemsize, output.shape)]
    verb = "is" if report.amount == 1 else "are"
    message = f"{report.amount} of {output.size} values {verb} {state}, first output{first}"
    return Reply("fault", message=message, cause=cause)
