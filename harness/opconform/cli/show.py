import sys
from typing import Any

import click

from opconform.cli import options
from opconform.text import printable


@click.command()
@click.argument("case_id", metavar="CASE")
@options.specs
@click.option(
    "--at",
    metavar="INDEX",
    help="Walk one output element through every step: 0,1,2,3 or batch=0,channel=3,row=1,column=2 or a flat index.",
)
@click.option("--all", "whole", is_flag=True, help="Print large tensors and long windows whole.")
@options.backends("Also print what this backend gives; repeat for more.")
@options.terms
def show(case_id: str, at: str | None, whole: bool, **settings: Any) -> None:
    """Print a case with its input values and its expected output, or how one element comes about."""
    import numpy as np

    from opconform import ops
    from opconform.ops.describe import describe_tensor, spell
    from opconform.session.element import walk_element
    from opconform.session.one_case import find_case, first_variant, try_backends

    plan = options.plan(**settings)
    if at is not None:
        click.echo(printable("\n".join(walk_element(case_id, at, plan, whole=whole))))
        return
    case, expectations = find_case(case_id, plan.spec_paths())
    lines = [case.id, f"op: {case.op}", *(f"{name}: {spell(value)}" for name, value in case.attrs.items())]
    with np.printoptions(threshold=sys.maxsize if whole else 1000, linewidth=120, floatmode="unique"):
        for name, x in zip(ops.operator(case.op).inputs, case.inputs, strict=False):
            lines += ["", f"{name}: {describe_tensor(x)}", str(x.values)]
        if expectations is None:
            lines += ["", "output: reject"]
        else:
            profile, pick = first_variant(plan.profile)
            expected = expectations.for_profile(pick)
            source = f"the {expectations.source}" if expected is expectations.golden else f"profile {profile}"
            origin = f"from {source}, arithmetic {expected.arithmetic}"
            lines += ["", f"output: {describe_tensor(case.output)} ({origin})", str(expected.values)]
        for trial in try_backends(case_id, plan) if plan.backends else ():
            result, output = trial.result, trial.output
            verdict = ", ".join(filter(None, [result.status, result.arithmetic, result.message]))
            lines += ["", f"{result.backend} ({verdict})", *([] if output is None else [str(output)])]
    click.echo(printable("\n".join(lines)))
