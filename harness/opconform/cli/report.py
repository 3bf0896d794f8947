from pathlib import Path

import click

from opconform.cli import options
from opconform.files import write_atomically
from opconform.text import printable


@click.command()
@click.argument("results", metavar="RESULTS.json", type=options.PATH)
@click.option(
    "--html", metavar="FILE", type=options.PATH, help="The HTML report.  [default: report.html beside the results]"
)
@click.option("--differences", metavar="FILE", type=options.PATH, help="A Markdown page of distances from the goldens.")
def report(results: Path, **paths: Path | None) -> None:
    """Render a results file again."""
    from opconform.session.publish import render
    from opconform.session.results_file import read_run

    run = read_run(results)
    click.echo(render("terminal", run))
    wanted = {kind: path for kind, path in paths.items() if path} or {"html": results.with_name("report.html")}
    for kind, path in wanted.items():
        write_atomically(path, render(kind, run))
        click.echo(printable(f"Report: {path.absolute()}"))
