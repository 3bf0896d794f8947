from typing import Any

import click

from opconform.cli import options


@click.command()
@options.specs
@options.backends()
@options.select
@options.jobs
@options.terms
def faults(**settings: Any) -> None:
    """List the known faults of backends, worst first.

    Each is run on its smallest cases, and is printed as Markdown with the command that reproduces it.
    """
    from opconform.run.faults import find_faults
    from opconform.run.publish import render

    click.echo(render("faults", find_faults(options.plan(**settings))), nl=False)
