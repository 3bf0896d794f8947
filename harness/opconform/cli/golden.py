from typing import Any

import click

from opconform.cli import options
from opconform.cli.group import Group
from opconform.cli.progress import show_progress
from opconform.text import counted, printable

_PROBLEMS_SHOWN = 20


@click.group(cls=Group)
def golden() -> None:
    """Write or check the stored expected outputs. They are in golden/, beside the specs' folder."""


@golden.command()
@options.specs
@options.backends("Have it confirm them.  [default: c, tflite]")
@options.backend("--from", "trusted", help="Record this backend's whole outputs instead of the reference's.")
@options.jobs
@options.timeout
@options.c_options
def update(trusted: str | None, **plan: Any) -> int:
    """Write goldens. Nothing is written if a confirming backend disagrees."""
    from opconform.run.goldens import NotConfirmed, record_goldens, update_goldens
    from opconform.run.publish import render

    if trusted and plan["backends"]:
        raise click.UsageError("--from records one backend's outputs as they are, so -b has nothing to confirm.")
    try:
        with show_progress() as progress:
            changes = (
                record_goldens(options.plan(**plan), trusted)
                if trusted
                else update_goldens(options.plan(**plan), progress)
            )
    except NotConfirmed as refusal:
        click.echo(render("terminal", refusal.run))
        click.echo("No golden was written. Find the cause, or name other backends to confirm them with -b.")
        return 1
    for change in changes:
        summary = f"{change.added:,} new, {change.changed:,} changed, {change.removed:,} removed"
        doubt = f"; {change.unconfirmed:,} confirmed by no backend" if change.unconfirmed else ""
        click.echo(printable(f"{change.path}: {counted(change.total, 'golden')} ({summary}){doubt}"))
    return 0


@golden.command()
@options.specs
@options.jobs
def check(**plan: Any) -> int:
    """Check that each case has a current golden.

    It is current if the reference still gives it.
    """
    from opconform.run.goldens import check_goldens

    audit = check_goldens(options.plan(**plan))
    for path in audit.orphans:
        click.echo(printable(f"Warning: {path} has no spec any more; delete it, or rename it as the spec."), err=True)
    for problem in audit.problems[:_PROBLEMS_SHOWN]:
        click.echo(printable(problem))
    if audit.problems:
        click.echo(f"{counted(len(audit.problems), 'problem')}. If the change is meant, run `opconform golden update`.")
        return 1
    click.echo(f"{counted(audit.total, 'golden')}, all current.")
    return 0


@golden.command()
@options.specs
@options.jobs
def unconfirmed(**plan: Any) -> None:
    """List the goldens that no runtime confirms."""
    from opconform.run.goldens import unconfirmed_goldens
    from opconform.run.publish import render

    click.echo(render("unconfirmed", unconfirmed_goldens(options.plan(**plan))), nl=False)
