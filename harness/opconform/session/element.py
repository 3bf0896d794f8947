"""One element of one case, walked through each arithmetic that is asked for."""

from opconform import ops
from opconform.errors import UserError
from opconform.explain.walk import comparison, expectation, render, walk
from opconform.explain.walk.index import parse_index
from opconform.judge.tolerance import governing
from opconform.ops.describe import describe_case
from opconform.session.one_case import Trial, find_case, first_variant, try_backends
from opconform.session.plan import Plan


def walk_element(text: str, at: str, plan: Plan, *, whole: bool) -> list[str]:
    """One walk for each backend, in its own arithmetic; with none, one in the plan's profile or the golden."""
    case, expectations = find_case(text, plan.spec_paths())
    if expectations is None:
        raise UserError(f"{case.id} is a reject case, so it has no output to walk; leave out --at")
    y, op = case.output, ops.operator(case.op)
    index = parse_index(at, y)
    lines = [case.id, describe_case(case), f"output{y.name_element(index)}: {op.summary}"]
    trials: list[Trial | None] = [*try_backends(text, plan)] if plan.backends else [None]
    for trial in trials:
        profile, pick = first_variant(trial.subject.profile if trial else plan.profile)
        tolerance = trial.subject.tolerance(case) if trial else governing(y, (plan.tolerance, *case.tolerances))
        expected = expectations.for_profile(pick)
        walked = walk(case, pick(case, op.arithmetic(case)), index, whole=whole)
        steps = [*walked.lines, *expectation(walked, expected, tolerance, index)]
        if trial and trial.output is not None:
            steps.append((trial.result.backend, comparison(trial.output, expected, tolerance, index)))
        elif trial:
            steps.append((trial.result.backend, f"{trial.result.status}: {trial.result.message}"))
        taps = walked.taps if trial is trials[0] else ()  # they are the same for all
        lines += ["", f"profile {profile}, arithmetic {walked.arithmetic}", "", *render(taps, steps)]
    return lines
