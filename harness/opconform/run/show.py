"""One case as lines of text: all its values, or one element traced through each arithmetic that is asked for."""

import sys
from collections.abc import Iterator, Sequence
from itertools import zip_longest

import numpy as np

from opconform import ops
from opconform.core.tensor import Array
from opconform.errors import UserError
from opconform.explain.trace import comparison, expectation, render, trace_element
from opconform.explain.trace.index import parse_element
from opconform.ops.describe import describe_case, describe_tensor, output_names, spell
from opconform.run.one_case import Answer, ask_backends, find_case, terms_of
from opconform.run.plan import Plan


def show_case(text: str, plan: Plan, *, whole: bool) -> list[str]:
    """Show a case's attributes, its inputs, its expected outputs, and what each backend of the plan gives."""
    case, expectations = find_case(text, plan.spec_paths())
    lines = [case.id, f"op: {case.op}", *(f"{name}: {spell(value)}" for name, value in case.attrs.items())]
    with np.printoptions(threshold=sys.maxsize if whole else 1000, linewidth=120, floatmode="unique"):
        for name, x in ops.named_inputs(case):
            lines += ["", f"{name}: {describe_tensor(x)}", str(x.values)]
        if expectations is None:
            lines += ["", "output: reject"]
        else:
            terms = terms_of(plan)
            for expected in (standard.expected for standard in terms.standards(expectations)):
                heading = f"{expected.name}: {describe_tensor(expected.tensor)} ({terms.origin(expectations)})"
                lines += ["", heading, str(expected.values)]
        for answer in ask_backends(text, plan) if plan.backends else ():
            result = answer.result
            verdict = ", ".join(filter(None, [result.status, result.arithmetic, result.message]))
            lines += ["", f"{result.backend} ({verdict})", *_labelled(answer.outputs, output_names(case))]
    return lines


def _labelled(outputs: Sequence[Array], names: Sequence[str]) -> Iterator[str]:
    for values, name in zip_longest(outputs, names[: len(outputs)], fillvalue="one too many"):
        yield f"{name}:\n{values}" if len(outputs) > 1 else str(values)


def show_element(text: str, at: str, plan: Plan, *, whole: bool) -> list[str]:
    """Trace one element in each backend's arithmetic; with no backend, in the plan's profile or the golden."""
    case, expectations = find_case(text, plan.spec_paths())
    if expectations is None:
        raise UserError(f"{case.id} is a reject case, so it has no output to trace; leave out --at")
    element = parse_element(at, case)
    name = output_names(case)[element.output] + case.outputs[element.output].name_element(element.at)
    lines = [case.id, describe_case(case), f"{name}: {ops.operator(case.op).summary}"]
    answers: list[Answer | None] = [*ask_backends(text, plan)] if plan.backends else [None]
    for answer in answers:
        terms = terms_of(plan, answer.backend if answer else None)
        standard = terms.standards(expectations)[element.output]
        trace = trace_element(case, standard.arithmetic, element, whole=whole)
        steps = [*trace.lines, *expectation(trace, standard, element.at)]
        if answer and len(answer.outputs) == len(case.outputs):
            steps.append((answer.backend.name, comparison(answer.outputs[element.output], standard, element.at)))
        elif answer:
            steps.append((answer.backend.name, f"{answer.result.status}: {answer.result.message}"))
        table = trace.table if answer is answers[0] else ()  # it is the same for all
        lines += ["", f"profile {terms.profile}, arithmetic {trace.arithmetic}", "", *render(table, steps)]
    return lines
