"""From the runner's report to a reply, with a plain cause for each misuse of memory."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from opconform.core.case import Case
from opconform.core.result import Reply
from opconform.core.tensor import Array
from opconform.formats.c.params.fields import SIZE as PARAMS_SIZE
from opconform.formats.c.record import BUFFERS, INPUTS, OUTPUTS, Outcome, Report, read_outputs, split_misuses
from opconform.text import counted

SlackOf = Callable[[str], int]  # a buffer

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


def to_reply(report: Report, case: Case, slack: int, own_slacks: Mapping[str, int] = {}) -> Reply:
    match report.outcome:
        case Outcome.ANSWERED:
            return _answer(report.payload, case)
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
            return _fault(report, case, lambda buffer: own_slacks.get(buffer, slack))


def too_large(case: Case, scratch: int = 0) -> Reply:
    needed = 2 * sum(x.nbytes for x in case.tensors) + scratch  # each tensor has a copy to compare with
    return Reply("unsupported", message=f"too large for the target's memory: the case needs over {needed} bytes")


def _reason(report: Report) -> str:
    return report.text[:_REASON_LENGTH] or "opc_plan gave no reason"


def _answer(payload: bytes, case: Case) -> Reply:
    try:
        return Reply("output", read_outputs(payload, case.outputs))
    except ValueError as error:
        return Reply("malformed", message=str(error))


def _faulty_outputs(payload: bytes, case: Case) -> tuple[Array, ...]:
    with suppress(ValueError):
        return read_outputs(payload, case.outputs) if payload else ()
    return ()


def _fault(report: Report, case: Case, slack: SlackOf) -> Reply:
    """The misuse that the runner met first is the cause."""
    reports, payload = split_misuses(report)
    found = [_misuse(each, case, slack) for each in reports]
    return Reply(
        "fault",
        message=found[0].message,
        cause=found[0].cause,
        misuses=tuple(sorted({each.symptom for each in found})),
        faulty_outputs=_faulty_outputs(payload, case),
    )


def _misuse(report: Report, case: Case, slack: SlackOf) -> _Misuse:
    if report.outcome in _UNSOUND_OUTPUT:
        return _unsound_output(report, case)
    if ending := _LATER_ENDINGS.get(report.outcome):
        return _Misuse(f"{ending} in a later call", f"the same case got an output, and then {ending}", ending)
    return _stray_access(report, case, slack)


def _shown(buffer: str, case: Case) -> str:
    return "output" if buffer in OUTPUTS and len(case.outputs) == 1 else buffer


def _size_of(buffer: str, case: Case) -> int | None:
    if buffer == "params":
        return PARAMS_SIZE
    tensors = dict(zip(INPUTS, case.operands, strict=False)) | dict(zip(OUTPUTS, case.outputs, strict=False))
    tensor = tensors.get(buffer)
    return tensor.nbytes if tensor else None


def _stray_access(report: Report, case: Case, slack: SlackOf) -> _Misuse:
    buffer, offset, wrote = BUFFERS[report.buffer], report.offset, report.outcome is Outcome.WROTE
    name, size = _shown(buffer, case), _size_of(buffer, case)
    side = "before" if offset < 0 else "past"
    message = f"the kernel {'changed' if wrote else 'touched'} the byte at offset {offset} of {name}"
    message += f", which has {counted(size, 'byte')}" if size is not None else ""
    if buffer in OUTPUTS:
        cause = f"a write {side} the output"
    elif name == "scratch":
        cause = "a write outside the declared scratch"
    elif wrote:
        cause = "a changed input"
    else:
        cause = f"a read {side} an input"
        message += f"; the declared slack is {counted(slack(buffer), 'byte')}" if offset >= 0 else ""
    if name == "output":
        return _Misuse(cause, message, f"{cause} ({counted(report.amount, 'byte') if report.amount else 'its guard'})")
    extent = f", {counted(report.amount, 'byte')} {side} it" if report.amount else ""
    return _Misuse(cause, message, f"{cause} ({name}{extent})")


def _unsound_output(report: Report, case: Case) -> _Misuse:
    cause, state = _UNSOUND_OUTPUT[report.outcome]
    if not report.amount:
        return _Misuse(cause, "the same case got different answers", cause)
    buffer = BUFFERS[report.buffer]
    name, output = _shown(buffer, case), case.outputs[OUTPUTS.index(buffer)]
    first = [int(i) for i in np.unravel_index(report.offset // output.type.storage.itemsize, output.shape)]
    verb = "is" if report.amount == 1 else "are"
    message = f"{report.amount} of {output.size} values {verb} {state}, first {name}{first}"
    return _Misuse(cause, message, cause if name == "output" else f"{cause} ({name})")
