"""Running packed cases on a library, with the product's runner and by the product's rules."""

import faulthandler
import mmap
import os
import resource
import signal
import time
import traceback
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.catch_rate.runner import Runner

from opconform.arithmetic.profiles.rules import unchanged
from opconform.backends.c.replies import to_reply
from opconform.core.case import Case, Tolerance
from opconform.core.result import Status
from opconform.formats.c.record import Report, to_record
from opconform.generate.cases import generate_case
from opconform.generate.template import CaseTemplate
from opconform.judge.expected import Expectations
from opconform.judge.standard import standards
from opconform.judge.verdict import judge

_BROKEN = 70  # a child's exit status if the benchmark itself went wrong


@dataclass(frozen=True)
class PackedCase:
    case: Case
    record: bytes
    passing: Report  # of the unchanged kernels; the same again needs no judge
    seconds: float  # that they took


def pack(template: CaseTemplate, original: Runner) -> PackedCase | None:
    """Pack a case, unless the kernels decline it."""
    case = generate_case(template)
    record = to_record(case, precomputed=False, slack=0, misalign=False)
    started = time.process_time()
    report = original.run(record)
    seconds = time.process_time() - started
    if (status := _status(case, report, ())) == "unsupported":
        return None
    if status != "pass":
        raise ValueError(f"{case.id}: the unchanged kernels' status is {status}")
    return PackedCase(case, record, report, seconds)


def first_failure(library: Path, cases: Sequence[PackedCase], tolerances: Sequence[Tolerance] = ()) -> int | None:
    """The index of the first case that fails, crashes or hangs. They run in a child process, which may die of it."""
    with mmap.mmap(-1, 8) as progress:
        if not (child := os.fork()):
            try:
                _run_until_failure(library, cases, tolerances, progress)
            except BaseException:
                traceback.print_exc()
                os._exit(_BROKEN)
            os._exit(0)
        if os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == _BROKEN:
            raise RuntimeError("the cases could not be run")
        passed = int.from_bytes(progress[:])
    return passed if passed < len(cases) else None


def _run_until_failure(
    library: Path, cases: Sequence[PackedCase], tolerances: Sequence[Tolerance], progress: mmap.mmap
) -> None:
    faulthandler.disable()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    runner = Runner(library)
    for count, packed in enumerate(cases, 1):
        signal.setitimer(signal.ITIMER_PROF, 0.5 + 50 * packed.seconds)  # CPU time, so that load is no hang
        report = runner.run(packed.record)
        signal.setitimer(signal.ITIMER_PROF, 0)
        if report != packed.passing and _status(packed.case, report, tolerances) not in ("pass", "unsupported"):
            return
        progress[:] = count.to_bytes(8)


def _status(case: Case, report: Report, tolerances: Sequence[Tolerance]) -> Status:
    expectations = Expectations(case)
    return judge("c", to_reply(report, case, 0), expectations, standards(expectations, unchanged, tolerances)).status
