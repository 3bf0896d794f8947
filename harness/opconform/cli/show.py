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
    help="Trace one output element: 0,1,2,3 or batch=0,channel=3,row=1,column=2 or a flat index, or NAME[0,1].",
)
@click.option("--all", "whole", is_flag=True, help="Print large tensors and long windows whole.")
@options.backends("Also print what this backend gives; repeat for more.")
@options.terms
def show(case_id: str, at: str | None, whole: bool, **settings: Any) -> None:
    """Print a case, or how one element comes about. A case comes with its inputs and its expected output."""
    from opconform.run.show import show_case, show_element

    plan = options.plan(**settings)
    lines = show_case(case_id, plan, whole=whole) if at is None else show_element(case_id, at, plan, whole=whole)
    click.echo(printable("\n".join(lines)))
