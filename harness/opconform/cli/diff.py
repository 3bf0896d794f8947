from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from opconform.cli import options, output
from opconform.run.report_files import require_current, write_report
from opconform.text import printable


class _Percent(options.FiniteRange):
    name = "percent"

    def __init__(self) -> None:
        super().__init__(min=0)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        return super().convert(str(value).removesuffix("%"), param, ctx)


@click.command()
@click.argument("old", metavar="OLD.json", type=options.PATH)
@click.argument("new", metavar="NEW.json", type=options.PATH)
@click.option("--max-slowdown", type=_Percent(), help="Fail if a case's instructions grow by more than this.")
@click.option("--max-growth", type=_Percent(), help="The same for its scratch memory and its stack.")
@options.report_file("--markdown", "A Markdown summary for a job page or a pull request.", kind="diff-markdown")
@options.report_file("--html", "An HTML page with every change.", kind="diff-html")
def diff(old: Path, new: Path, max_slowdown: float | None, max_growth: float | None, **reports: Path | None) -> int:
    """Compare two runs. It lists what broke, changed, appeared, was fixed and vanished, and how costs changed.

    Exit status: 1 if a case broke, a failure changed or appeared, a cost grew past its limit, or NEW is incomplete
    or has a new problem.
    """
    from opconform.judge.diff import compare_runs
    from opconform.judge.diff_costs import with_costs
    from opconform.run.publish import render
    from opconform.run.results_file import read_run

    wanted = output.writable({f"diff-{format}": path for format, path in reports.items()}, inputs=[old, new])
    require_current(new)
    limits = {"instructions": max_slowdown, "scratch_bytes": max_growth, "stack_bytes": max_growth}
    comparison = replace(compare_runs(read_run(old), read_run(new)), names=(str(old), str(new)))
    comparison = with_costs(comparison, {name: limit for name, limit in limits.items() if limit is not None})
    click.echo(render("diff-terminal", comparison))
    for kind, path in wanted.items():
        write_report(path, render(kind, comparison))
        click.echo(printable(f"Report: {path.absolute()}"))
    return 1 if comparison.regressed else 0
