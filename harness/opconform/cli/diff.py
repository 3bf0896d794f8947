from pathlib import Path

import click

from opconform.cli import options, output
from opconform.run.report_files import require_current, write_report
from opconform.text import printable


@click.command()
@click.argument("old", metavar="OLD.json", type=options.PATH)
@click.argument("new", metavar="NEW.json", type=options.PATH)
@options.report_file("--markdown", "A Markdown summary for a job page or a pull request.", kind="diff-markdown")
@options.report_file("--html", "An HTML page with every change.", kind="diff-html")
def diff(old: Path, new: Path, **reports: Path | None) -> int:
    """Compare two runs. It lists what broke, changed, appeared, was fixed and vanished.

    Exit status: 1 if a case broke, a failure changed or appeared, or NEW is incomplete or has a new problem.
    """
    from opconform.judge.diff import compare_runs
    from opconform.run.publish import render
    from opconform.run.results_file import read_run

    wanted = output.writable({f"diff-{format}": path for format, path in reports.items()}, inputs=[old, new])
    require_current(new)
    comparison = compare_runs(read_run(old), read_run(new))
    click.echo(render("diff-terminal", comparison))
    for kind, path in wanted.items():
        write_report(path, render(kind, comparison))
        click.echo(printable(f"Report: {path.absolute()}"))
    return 1 if comparison.regressed else 0
