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
@options.backends("A backend's name or file; repeat for more.  [default: numpy, tflite, c]")
@options.select
@options.jobs
@options.terms
@click.option("--shrink-time", metavar="S", type=options.FiniteRange(min=0), help="Seconds to spend on smallest cases.")
@options.report_file("--json", "The results file.", REPORTS / "results.json")
@options.report_file("--html", "The HTML report.", REPORTS / "report.html")
def run(json: Path, html: Path, **settings: Any) -> int:
    """Run specs on backends and judge the outputs. With no SPEC, run the built-in suite."""
    from opconform.session.publish import render
    from opconform.session.run import run

    reports = {"json": json, "html": html}
    if json.resolve() == html.resolve() and not json.is_char_device():
        raise click.UsageError(f"Two reports would be written to {json}; give each a file of its own.")
    for path in reports.values():
        check_writable(path)
    with show_progress() as progress:
        result = run(options.plan(**settings), progress)
    for kind, path in reports.items():
        write_atomically(path, render(kind, result))
    click.echo(render("terminal", result))
    click.echo(printable(f"Results: {json}\nReport:  {html.absolute()}"))
    return 0 if result.conforms else 1
