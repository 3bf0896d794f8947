"""Running again what failed last time, on the same terms."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from opconform.core.result import FAILURES, Pending, Run
from opconform.errors import UserError
from opconform.execute.config import load_config
from opconform.execute.discovery import find_backends
from opconform.judge.gate import with_problems
from opconform.judge.origins import GOLDENS, differences
from opconform.run.plan import Plan
from opconform.run.report_files import latest
from opconform.run.results_file import read_run
from opconform.spec.suite import BUILT_IN
from opconform.text import counted

INHERITED = "only a whole run can clear what the earlier one found: "


def read_earlier(results: Path) -> Run:
    """The last run that wrote this file. It must have left something to run again."""
    if not latest(results).is_file():
        raise UserError(f"{results}: there are no results yet; run once without --last-failed")
    earlier = read_run(latest(results))
    if not _to_do(earlier):
        but = f", but {earlier.problems[0]}" if earlier.problems else ""
        raise UserError(f"{results}: no case failed last time{but}; run without --last-failed")
    return earlier


def plan_again(earlier: Run, given: Plan) -> Plan:
    """For the cases that failed or were not reached. What the command does not say is as it was then."""
    to_do = _to_do(earlier)
    plan = replace(
        given.after_flags((*earlier.flags, *earlier.gate_flags)),
        only=frozenset(case for pending in to_do for case in pending.cases),
        specs=given.specs or list(dict.fromkeys(_spec_path(pending) for pending in to_do)),
        backends=given.backends or list(dict.fromkeys(pending.argument for pending in to_do)),
        # A few cases may fit a variant that the rest of the run has ruled out.
        variants={each.name: each.variant for each in earlier.backends if earlier.complete or len(each.variants) == 1},
    )
    if any(source.is_c for source in find_backends(plan.backends, load_config(plan.config))):
        return plan
    return replace(plan, target=given.target, sanitize=given.sanitize, misalign=given.misalign)


def _spec_path(pending: Pending) -> Path:
    """Where the cases are now. The built-in suite keeps its ids from release to release, but not its files."""
    path = Path(pending.spec or BUILT_IN)
    has_moved = not os.path.lexists(path) and Path(os.path.realpath(path)).is_relative_to(BUILT_IN)
    return BUILT_IN if has_moved else path


def in_light_of(earlier: Run, run: Run, narrowed: bool = False) -> Run:
    """The run, with all that it leaves open of the earlier one. `narrowed` says that the user asked for only a part."""
    pending = still_pending([*_to_do(earlier), *run.pending], run)
    which = "failed last time" if earlier.complete else "failed or were not reached last time"
    warnings = [f"only cases that {which} ran; a change may have broken others"]
    if left := sum(len(each.cases) for each in pending):
        warnings.append(f"of those, this run did not judge {counted(left, 'case')}, such as {pending[0].cases[0]}")
    changes = (each for each in differences(earlier, run) if not each.is_code and each.what != GOLDENS)
    warnings += [f"since the earlier run, {what} changed from {old} to {new}" for what, old, new in changes]
    if added := [flag for flag in run.flags if flag not in earlier.flags]:
        warnings.append(f"the earlier run was judged without {' '.join(added)}")
    run = replace(run, pending=pending, warnings=(*run.warnings, *warnings))
    return replace(run, problems=(*run.problems, *open_failures(run, narrowed), *_lasting_problems(earlier)))


def open_failures(run: Run, narrowed: bool = False) -> Iterator[str]:
    """The problems of a run that was to clear its pending cases, and did not see them pass."""
    answered = {(result.case, result.backend) for result in run.results}
    left = [(case, pending.backend) for pending in run.pending for case in pending.cases]
    fix = "a run without --last-failed starts a new list"
    if declined := [case for case, backend in left if (case, backend) in answered]:
        yield f"support is gone for {counted(len(declined), 'case')} that failed, such as {declined[0]}; {fix}"
    if run.complete and not narrowed and (gone := [key[0] for key in left if key not in answered]):
        yield f"{counted(len(gone), 'case')} of the earlier run did not run again, such as {gone[0]}; {fix}"


def still_pending(listed: Sequence[Pending], run: Run) -> tuple[Pending, ...]:
    """Each case once, and none for which the run has a result. To decline a case that failed does not count as one."""
    answered = {(result.case, result.backend) for result in run.results}
    judged = {(each.case, each.backend) for each in run.results if each.status != "unsupported" or each.fails_gate}
    groups: dict[Pending, dict[str, None]] = defaultdict(dict)
    for pending in listed:
        settled = judged if pending.failed else answered
        cases = (case for case in pending.cases if (case, pending.backend) not in settled)
        groups[replace(pending, cases=())] |= dict.fromkeys(cases)
    return tuple(replace(group, cases=tuple(cases)) for group, cases in groups.items() if cases)


def _to_do(run: Run) -> list[Pending]:
    paths = {spec.name: spec.path for spec in run.specs}
    arguments = {backend.name: backend.argument for backend in run.backends}
    failed = (
        Pending(paths[each.case.partition("/")[0]], each.backend, arguments[each.backend], (each.case,), each.failed)
        for each in run.results
        if each.fails_gate
    )
    return [*failed, *run.pending]


def _lasting_problems(earlier: Run) -> Iterator[str]:
    """Those that would remain if every failing case passed."""
    yield from (problem for problem in earlier.problems if problem.startswith(INHERITED))
    if unlisted := sum(tally.count for tally in earlier.tallies if tally.status in FAILURES):
        yield f"{INHERITED}fuzzing did not keep {counted(unlisted, 'more failure')}; fuzz again with the same seed"
    passing = (replace(each, status="pass", fatal=None) if each.fails_gate else each for each in earlier.results)
    mended = with_problems(replace(earlier, results=tuple(passing), complete=earlier.complete or bool(earlier.pending)))
    yield from (INHERITED + problem for problem in mended.problems if problem in earlier.problems)
