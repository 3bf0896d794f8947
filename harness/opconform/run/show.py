"""One case as lines of text: all its values, or one element walked through each arithmetic that is asked for."""

import sys

import numpy as np

from opconform import ops
from opconform.errors import UserError
from opconform.explain.trace import comparison, expectation, render, walk
from opconform.explain.trace.index import parse_index
from opconform.ops.describe import describe_case, describe_tensor, spell
from opconform.run.one_case import Trial, find_case, terms_of, try_backends
from opconform.run.plan import Plan


def show_case(text: str, plan: Plan, *, whole: bool) -> list[str]:
    """Its attributes, its inputs, its expected output, and what each backend of the plan gives."""
    case, expectations = find_case(text, plan.spec_paths())
    lines = [case.id, f"op: {case.op}", *(f"{name}: {spell(value)}" for name, value in case.attrs.items())]
    with np.printoptions(threshold=sys.maxsize if whole else 1000, linewidth=120, floatmode="unique"):
        for name, x in zip(ops.operator(case.op).inputs, case.inputs, strict=False):
            lines += ["", f"{name}: {describe_tensor(x)}", str(x.values)]
        if expectations is None:
            lines += ["", "output: reject"]
        else:
            terms = terms_of(expectations, plan)
            lines += ["", f"output: {describe_tensor(case.output)} ({terms.origin})", str(terms.expected.values)]
        for trial in try_backends(text, plan) if plan.backends else ():
            result, output = trial.result, trial.output
            verdict = ", ".join(filter(None, [result.status, result.arithmetic, result.message]))
            lines += ["", f"{result.backend} ({verdict})", *([] if output is None else [str(output)])]
    return lines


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
        terms = terms_of(expectations, plan, trial)
        expected, tolerance = terms.expected, terms.tolerance
        walked = walk(case, terms.arithmetic, index, whole=whole)
        steps = [*walked.lines, *expectation(walked, expected, tolerance, index)]
        if trial and trial.output is not None:
            steps.append((trial.result.backend, comparison(trial.output, expected, tolerance, index)))
        elif trial:
            steps.append((trial.result.backend, f"{trial.result.status}: {trial.result.message}"))
        taps = walked.taps if trial is trials[0] else ()  # they are the same for all
        lines += ["", f"profile {terms.profile}, arithmetic {walked.arithmetic}", "", *render(taps, steps)]
    return lines
