from pathlib import Path
from typing import Any

import click

from opconform.cli import options
from opconform.cli.progress import show_progress
from opconform.files import check_writable, write_atomically
from opconform.text import printable

REPORTS = Path("opconform-report")


@click.command()
@options.specs
@click.option(
    "-b",
    "--backend",
    "backends",
    metavar="BACKEND",
    multiple=True,
    help="A backend's name or .py file; repeat for more.  [default: numpy, tflite, c]",
)
@options.select
@options.jobs
@options.timeout
@click.option("--profile", metavar="NAME", default="", help="Hold every backend to this arithmetic, not its own.")
@click.option("--config", metavar="FILE", type=options.PATH, help="The configuration.  [default: opconform.yaml]")
@click.option("--lsb", metavar="N", type=click.IntRange(min=0), help="Allow integers to be N off.")
@click.option("--ulp", metavar="N", type=click.IntRange(min=0), help="Allow floats to be N float32 steps off.")
@click.option("--atol", metavar="X", type=options.FiniteRange(min=0), help="Allow an error of atol + rtol·|expected|.")
@click.option("--rtol", metavar="X", type=options.FiniteRange(min=0), help="See --atol.")
@click.option(
    "--json",
    metavar="FILE",
    type=options.PATH,
    default=REPORTS / "results.json",
    help="The results file.",
    show_default=True,
)
@click.option(
    "--html",
    metavar="FILE",
    type=options.PATH,
    default=REPORTS / "report.html",
    help="The HTML report.",
    show_default=True,
)
def run(
    json: Path, html: Path, lsb: int | None, ulp: int | None, atol: float | None, rtol: float | None, **plan: Any
) -> int:
    """Run specs on backends and judge the outputs. With no SPEC, run the built-in suite."""
    from opconform.case import Tolerance
    from opconform.session.plan import Plan
    from opconform.session.publish import render
    from opconform.session.run import run

    reports = {"json": json, "html": html}
    for path in reports.values():
        check_writable(path)
    with show_progress() as progress:
        result = run(Plan(tolerance=Tolerance(lsb, ulp, atol, rtol), **plan), progress)
    for kind, path in reports.items():
        write_atomically(path, render(kind, result))
    click.echo(render("terminal", result))
    click.echo(printable(f"Results: {json}\nReport:  {html.absolute()}"))
    return 0 if result.conforms else 1
