import secrets
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from opconform.cli import options, output
from opconform.text import counted, printable

_SECONDS_BETWEEN_LINES = 10.0


@click.command()
@options.backends()
@click.option(
    "-k", "select", metavar="OP", default="", help="Draw only this operator, or those whose names contain OP."
)
@click.option(
    "--time", "seconds", metavar="S", type=options.SECONDS, default=60.0, help="Draw for S seconds.  [default: 60]"
)
@click.option("--cases", metavar="N", type=click.IntRange(min=1), help="Stop after N cases, if time is left.")
@click.option(
    "--seed", metavar="N", type=click.IntRange(0, 2**64), help="The same seed gives the same cases.  [default: random]"
)
@click.option(
    "-o",
    "--output",
    "folder",
    metavar="DIR",
    type=options.PATH,
    default=output.FOLDER / "fuzz",
    show_default=True,
    help="Save failures here, as specs.",
)
@options.jobs
@options.terms
@options.shrink_time
@output.report_files
def fuzz(seconds: float, cases: int | None, seed: int | None, folder: Path, **settings: Any) -> int:
    """Run fresh valid cases beyond the suite, and save the failures as specs: one for each cause, shrunk."""
    from opconform.session.fuzz import Campaign, fuzz

    reports = output.writable({kind: settings.pop(kind) for kind in output.KINDS})
    campaign = Campaign(secrets.randbelow(10**6) if seed is None else seed, seconds, cases, folder)
    click.echo(f"Seed {campaign.seed}", err=True)
    outcome = fuzz(options.plan(**settings), campaign, _progress_lines())
    status = output.publish(outcome.run, reports)
    for path in outcome.saved:
        click.echo(printable(f"Saved:   {path}"))
    if outcome.interrupted:
        raise KeyboardInterrupt
    return status


def _progress_lines() -> Callable[[int, int], None]:
    last = time.monotonic()

    def report(cases: int, failures: int) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            click.echo(f"{counted(cases, 'case')}, {counted(failures, 'failure')}", err=True)

    return report
