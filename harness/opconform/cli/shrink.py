import shlex
from pathlib import Path
from typing import Any

import click

from opconform.cli import options
from opconform.files import check_kind, check_writable, write_atomically
from opconform.text import counted, printable


@click.command()
@click.argument("case_id", metavar="CASE")
@options.specs
@options.backend("-b", "--backend", required=True, help="The backend on which the case fails.")
@click.option(
    "-o", "--output", metavar="FILE.yaml", type=options.PATH, help="Write the spec here.  [default: print it]"
)
@click.option(
    "--time", "seconds", metavar="S", type=options.SECONDS, default=60.0, help="Stop after S seconds.  [default: 60]"
)
@click.option("--force", is_flag=True, help="Replace a spec that is not a shrunk one.")
@options.terms
def shrink(case_id: str, backend: str, output: Path | None, seconds: float, force: bool, **settings: Any) -> None:
    """Reduce a failing case, and write it as a spec. It is the smallest that fails for the same reason."""
    from opconform.core.result import RERUN_REPORTS
    from opconform.run.one_case import shrink_case
    from opconform.run.shrinking import check_replaceable

    plan = options.plan(backends=[backend], **settings)
    if output:
        check_writable(output)
        check_kind(output, "spec")
        if not force:
            check_replaceable(output)
    result, smallest = shrink_case(case_id, plan, seconds)
    if output is None:
        click.echo(smallest.spec, nl=False)
        return
    write_atomically(output, smallest.spec)
    rerun = shlex.join(["opconform", "run", str(output), "-b", backend, *plan.flags(), *RERUN_REPORTS])
    lines = [f"Shrunk to {counted(smallest.elements, 'input element')}: {smallest.parameters}", smallest.message]
    click.echo(printable("\n".join([*lines, f"Cause: {result.cause or 'none found'}", f"$ {rerun}"])))
