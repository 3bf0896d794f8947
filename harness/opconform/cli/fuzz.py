import secrets
from pathlib import Path
from typing import Any

import click

from opconform.cli import options, output
from opconform.cli.progress import now_and_then
from opconform.text import counted, printable


@click.command()
@options.backends()
@click.option(
    "-k",
    "select",
    metavar="OP",
    multiple=True,
    help="Draw only this operator, or those whose names contain OP; repeat for more.",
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
@click.option(
    "--guided/--blind",
    default=None,
    help="Whether the code of C backends steers the cases.  [default: guided, unless --cases is given]",
)
@click.option("--keep", metavar="DIR", type=options.PATH, help="Save the cases that reach code which the specs do not.")
@options.jobs
@options.terms
@options.instruments
@options.shrink_time
@output.report_files
def fuzz(
    seconds: float,
    cases: int | None,
    seed: int | None,
    folder: Path,
    guided: bool | None,
    keep: Path | None,
    **settings: Any,
) -> int:
    """Run fresh valid cases beyond the suite.

    Failures are saved as specs: one for each cause, shrunk.
    """
    from opconform.fuzz import Campaign, fuzz

    if keep and guided is False:
        raise click.UsageError("--keep needs to see which code a case reaches; leave out --blind.")
    reports = output.writable(output.report_paths(settings))
    campaign = Campaign(secrets.randbelow(10**6) if seed is None else seed, seconds, cases, folder, guided, keep)
    click.echo(f"Seed {campaign.seed}", err=True)
    progress = now_and_then(lambda done, failures: f"{counted(done, 'case')}, {counted(failures, 'failure')}")
    outcome = fuzz(options.plan(**settings), campaign, progress)
    status = output.publish(outcome.run, reports)
    for path in outcome.saved:
        click.echo(printable(f"Saved:   {path}"))
    if outcome.edges:
        click.echo(f"Guided:  the cases reached {counted(outcome.edges, 'edge')} between basic blocks")
    for path in outcome.kept:
        click.echo(printable(f"Kept:    {path}"))
    if keep and not outcome.kept and not outcome.interrupted:
        click.echo("Kept:    nothing, as the specs reach all of them")
    if outcome.interrupted:
        raise KeyboardInterrupt
    return status
