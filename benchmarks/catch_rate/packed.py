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

from opconform.arithmetic.profiles import variants_of
from opconform.backends.c.replies import to_reply
from opconform.core.case import Case, Tolerance
from opconform.core.result import Status
from opconform.formats.c.record import Report, to_record
from opconform.generate.cases import generate_case
from opconform.generate.template import CaseTemplate
from opconform.judge.expected import Expectations
from opconform.judge.standard import standards
from opconform.judge.tolerance import outside
from opconform.judge.verdict import judge

_BROKEN = 70  # a child's exit status if the benchmark itself went wrong


@dataclass(frozen=True)
class Terms:
    profile: str = "golden"
    tolerances: Sequence[Tolerance] = ()


EXACT, WITHIN_ONE, VIA_FLOAT = Terms(), Terms(tolerances=[Tolerance(lsb=1)]), Terms("via-float")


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
    if (status := _status(case, report, EXACT)) == "unsupported":
        return None
    if status != "pass":
        raise ValueError(f"{case.id}: the unchanged kernels' status is {status}")
    return PackedCase(case, record, report, seconds)


def first_failure(library: Path, cases: Sequence[PackedCase], terms: Terms = EXACT) -> int | None:
    """The index of the first case that fails, crashes or hangs. They run in a child process, which may die of it."""
    with mmap.mmap(-1, 8) as progress:
        if not (child := os.fork()):
            errors = os.fdopen(os.dup(2), "w", buffering=1)
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # the runner prints a backtrace for each crash
            try:
                _run_until_failure(library, cases, terms, progress)
            except BaseException:
                traceback.print_exc(file=errors)
                os._exit(_BROKEN)
            os._exit(0)
        if os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == _BROKEN:
            raise RuntimeError("the cases could not be run")
        passed = int.from_bytes(progress[:])
    return passed if passed < len(cases) else None


def _run_until_failure(library: Path, cases: Sequence[PackedCase], terms: Terms, progress: mmap.mmap) -> None:
    faulthandler.disable()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    runner = Runner(library)
    for count, packed in enumerate(cases, 1):
        signal.setitimer(signal.ITIMER_PROF, 0.5 + 50 * packed.seconds)  # CPU time, so that load is no hang
        report = runner.run(packed.record)
        signal.setitimer(signal.ITIMER_PROF, 0)
        if report != packed.passing and _fails_anew(packed, report, terms):
            return
        progress[:] = count.to_bytes(8)


def _fails_anew(packed: PackedCase, report: Report, terms: Terms) -> bool:
    """The kernels round twice, so via-float fails some of their elements without any fault. Those do not count."""
    if _status(packed.case, report, terms) in ("pass", "unsupported"):
        return False
    before, after = (to_reply(each, packed.case, 0).outputs for each in (packed.passing, report))
    if terms is not VIA_FLOAT or not after:
        return True
    triples = zip(before, after, Expectations(packed.case).for_profile(variants_of(terms.profile)[""]), strict=True)
    return any((outside(new, each, None) & ~outside(old, each, None)).any() for old, new, each in triples)


def _status(case: Case, report: Report, terms: Terms) -> Status:
    expectations = Expectations(case)
    held_to = standards(expectations, variants_of(terms.profile)[""], terms.tolerances)
    return judge("c", to_reply(report, case, 0), expectations, held_to).status
