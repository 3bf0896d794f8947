import sys
from typing import Any

import click

from opconform.cli import options
from opconform.text import printable


@click.command()
@click.argument("case_id", metavar="CASE")
@options.specs
@click.option("--all", "whole", is_flag=True, help="Print large tensors whole.")
@options.backends("Also print what this backend gives; repeat for more.")
@options.terms
def show(case_id: str, whole: bool, **settings: Any) -> None:
    """Print a case with its input values and its expected output."""
    import numpy as np

    from opconform import ops
    from opconform.ops.describe import describe_tensor, spell
    from opconform.session.one_case import find_case, try_backends

    plan = options.plan(**settings)
    case, expectations = find_case(case_id, plan.specs)
    lines = [case.id, f"op: {case.op}", *(f"{name}: {spell(value)}" for name, value in case.attrs.items())]
    with np.printoptions(threshold=sys.maxsize if whole else 1000, linewidth=120, floatmode="unique"):
        for name, x in zip(ops.operator(case.op).inputs, case.inputs, strict=False):
            lines += ["", f"{name}: {describe_tensor(x)}", str(x.values)]
        if expectations is None:
            lines += ["", "output: reject"]
        else:
            origin = f"from the {expectations.source}, arithmetic {expectations.golden.arithmetic}"
            lines += ["", f"output: {describe_tensor(case.output)} ({origin})", str(expectations.golden.values)]
        for result, output in try_backends(case_id, plan) if plan.backends else ():
            verdict = ", ".join(filter(None, [result.status, result.arithmetic, result.message]))
            lines += ["", f"{result.backend} ({verdict})", *([] if output is None else [str(output)])]
    click.echo(printable("\n".join(lines)))
