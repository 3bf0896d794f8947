"""The report files of a command that ends in a verdict."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from opconform.cli.options import report_file, together
from opconform.run.report_files import claim, write_report
from opconform.text import printable

if TYPE_CHECKING:
    from opconform.core.result import Run

FOLDER = Path("opconform-report")
_REPORTS = {
    "json": ("Results", "The results file.", FOLDER / "results.json"),
    "html": ("Report", "The HTML report.", FOLDER / "report.html"),
    "junit": ("JUnit", "JUnit XML, with one testcase for each result.", None),
    "markdown": ("Summary", "A Markdown summary for a job page or a pull request.", None),
    "lcov": ("lcov", "The coverage as an lcov file.  [default: coverage.info beside the results]", None),
    "annotated": ("Coverage", "The sources with their coverage.  [default: coverage.html beside the results]", None),
}
_OF_COVERAGE = {"lcov": "coverage.info", "annotated": "coverage.html"}
KINDS = tuple(_REPORTS)


report_files = together(*(report_file(f"--{kind}", help, default) for kind, (_, help, default) in _REPORTS.items()))


def report_paths(settings: dict[str, Any]) -> dict[str, Path | None]:
    """Take the reports' files out of a command's settings. Those of coverage ask for it, and it for them."""
    paths: dict[str, Path | None] = {kind: settings.pop(kind) for kind in KINDS}
    settings["coverage"] |= any(paths[kind] for kind in _OF_COVERAGE)
    if settings["coverage"]:
        results = paths["json"]
        folder = results.parent if results and not results.is_char_device() else FOLDER
        paths |= {kind: paths[kind] or folder / name for kind, name in _OF_COVERAGE.items()}
    return paths


def writable(
    reports: Mapping[str, Path | None], inputs: Sequence[Path] = (), *, shard: bool = False
) -> dict[str, Path]:
    """Claim the files of the reports that are asked for, and return them by kind."""
    wanted = {kind: path for kind, path in reports.items() if path}
    claim(wanted, inputs, shard=shard)
    return wanted


def publish(run: "Run", reports: Mapping[str, Path]) -> int:
    """Write and print the reports, and return the exit status."""
    from opconform.run.publish import render

    if not run.complete and not run.code_coverage:
        reports = {kind: path for kind, path in reports.items() if kind not in _OF_COVERAGE}
    for kind in (kind for kind in KINDS if kind in reports):  # the results first: all else can be made from them
        write_report(reports[kind], render(kind, run))
    click.echo(render("terminal", run))
    for kind, (label, _, _) in _REPORTS.items():
        if path := reports.get(kind):
            click.echo(printable(f"{label + ':':<9}{path.absolute() if kind in ('html', 'annotated') else path}"))
    return 0 if run.conforms else 1
