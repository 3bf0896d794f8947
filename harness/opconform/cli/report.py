from pathlib import Path

import click

from opconform.cli import options, output
from opconform.run.report_files import write_report
from opconform.text import printable


@click.command()
@click.argument("results", metavar="RESULTS.json", type=options.PATH)
@options.report_file("--html", "The HTML report.  [default: report.html beside the results]")
@options.report_file("--junit", "JUnit XML, with one testcase for each result.")
@options.report_file("--markdown", "A Markdown summary for a job page or a pull request.")
@options.report_file("--lcov", "The coverage as an lcov file.")
@options.report_file("--annotated", "The sources with their coverage, as an HTML page.")
@options.report_file("--differences", "A Markdown page of distances from the goldens.")
def report(results: Path, **paths: Path | None) -> None:
    """Render a results file again."""
    from opconform.run.publish import render
    from opconform.run.results_file import read_run

    wanted = output.writable(paths, [results])
    run = read_run(results)
    wanted = wanted or output.writable({"html": results.with_name("report.html")}, [results])
    click.echo(render("terminal", run))
    for kind, path in wanted.items():
        write_report(path, render(kind, run))
        click.echo(printable(f"Report: {path.absolute()}"))
