"""Comparing two runs. docs/guides/ci-formats.md has the rules as a table."""

import re

from opconform.core.comparison import Change, Comparison
from opconform.core.result import Result, Run
from opconform.errors import UserError
from opconform.judge.diff_unlisted import have_any_in_common, regressions
from opconform.judge.origins import GOLDENS, differences
from opconform.judge.symptoms import spoils_output

_PASSES = ("pass", "xpass")


def compare_runs(old: Run, new: Run) -> Comparison:
    before, after = ({(result.case, result.backend): result for result in run.results} for run in (old, new))
    if before.keys().isdisjoint(after) and not have_any_in_common(old, new):
        raise UserError(
            f"the runs have no case on one backend in common: the old has {_extent(old)}, the new {_extent(new)}; "
            f"{'fuzz with the same --seed' if new.is_fuzzed else 'run the same specs'} on backends of the same names"
        )
    found = [_change(before.get(key), result) for key, result in after.items()]
    vanished = [Change("vanished", result, None) for key, result in before.items() if key not in after]
    same_cases = before.keys() == after.keys()  # else the goldens differ as a matter of course
    terms = tuple(each for each in differences(old, new) if same_cases or each.what != GOLDENS)
    return Comparison(old, new, (*filter(None, found), *vanished), found.count(None), _new_problems(old, new), terms)


def _change(old: Result | None, new: Result) -> Change | None:
    if old is None:
        return Change("appeared", old, new, regression=new.fails_gate)
    if new.status in _PASSES and _only_tolerated(old, new):
        return Change("changed", old, new, regression=(new.differing or 0) > (old.differing or 0))
    if new.status in _PASSES:
        return None if old.status in _PASSES else Change("fixed", old, new)
    if old.status in _PASSES or (old.status == "unsupported" and new.failed):
        return Change("broke", old, new, regression=True)
    return None if _same_outcome(old, new) else Change("changed", old, new, regression=new.status != "xfail")


def _only_tolerated(old: Result, new: Result) -> bool:
    """Whether a pass may be the work of another tolerance, and not of the backend."""
    if old.tolerance == new.tolerance or old.differing is None or not new.differing:
        return False
    return old.status not in _PASSES or new.differing > old.differing


def _same_outcome(old: Result, new: Result) -> bool:
    """Of two results that do not pass."""
    if old.cause == new.cause and not old.symptoms and not old.digest and spoils_output(new.symptoms):
        return True  # format 1 kept neither symptoms nor a digest of such a misuse of memory
    if old.digest != new.digest or (old.symptoms != new.symptoms and (old.symptoms or old.digest)):
        return False
    statuses = {old.status, new.status}
    if len(statuses) == 2 and "xfail" in statuses and "unsupported" not in statuses:
        # xfail hides the kind of failure. Without an output, only the message tells a crash from an error.
        return bool(new.digest or old.symptoms) or old.message == new.message
    return len(statuses) == 1


def _new_problems(old: Run, new: Run) -> tuple[str, ...]:
    """An incomplete run vouches for nothing, whatever the old one was."""
    if not new.complete:
        return new.problems or ("the run is incomplete",)
    known = set(map(_gist, old.problems))
    added = [problem for problem in new.problems if _gist(problem) not in known]
    told = set(map(_gist, added))
    return (*added, *(problem for problem in regressions(old, new) if _gist(problem) not in told))


def _gist(problem: str) -> str:
    """Its first clause without the count, so that a problem that shrinks is not taken for a new one."""
    return re.sub(r" [\d,]+ cases? ", " cases ", re.split(r"[:;] |, such as ", problem)[0])


def _extent(run: Run) -> str:
    if not run.results:
        return "no result"
    return f"{run.results[0].case} first, on {', '.join(backend.name for backend in run.backends)}"
