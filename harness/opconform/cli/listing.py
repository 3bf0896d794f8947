from pathlib import Path

import click

from opconform.cli import options
from opconform.text import counted, printable


@click.group("list", invoke_without_command=True)
@click.pass_context
def listing(context: click.Context) -> None:
    """Show the cases, specs, backends, operators or steps. With none named, an overview."""
    from opconform.execute.config import use_plugins

    use_plugins()
    if context.invoked_subcommand is None:
        for title, command in (("Operators", operators), ("Backends", backends), ("Specs", specs)):
            click.secho(title, bold=True)
            context.invoke(command)
            click.echo()
        click.echo("`opconform list cases [SPEC|DIR]...` shows each case.")


@listing.command()
@options.specs
@options.select
def cases(specs: tuple[Path, ...], select: tuple[str, ...]) -> None:
    """Each case's id and parameters."""
    from opconform.run.catalog import describe_template
    from opconform.run.selection import select_specs

    for spec in select_specs(specs, select):
        click.echo(printable("\n".join(f"{template.id}  {describe_template(template)}" for template in spec.templates)))


@listing.command()
@options.specs
@click.option("--check", is_flag=True, help="Also name the cases whose output is constant or nearly all saturated.")
def specs(specs: tuple[Path, ...] = (), check: bool = False) -> None:
    """Each spec, with its number of cases."""
    from opconform.run.catalog import degenerate_ids
    from opconform.run.selection import select_specs

    loaded = select_specs(specs or ())
    skipped = [f", {counted(spec.invalid, 'invalid combination')} skipped" if spec.invalid else "" for spec in loaded]
    _columns(
        [(spec.name, counted(len(spec.templates), "case") + note) for spec, note in zip(loaded, skipped, strict=True)]
    )
    if check:
        found = degenerate_ids(template for spec in loaded for template in spec.templates)
        click.echo(f"\n{counted(len(found), 'case')} with an output that is constant or nearly all saturated")
        for id in found:
            click.echo(printable(f"  {id}"))


@listing.command()
def backends() -> None:
    """Each backend, with its version or why it is unavailable."""
    from opconform.run.catalog import probe_backends

    rows = []
    for name, found in probe_backends().items():
        if isinstance(found, str):
            rows.append((name, f"unavailable: {found}"))
        else:
            rows.append((name, f"{found.version or 'no version'}, profile {found.profile}"))
    _columns(rows)


@listing.command()
@click.option("--markdown", is_flag=True, help="Print the whole reference, with inputs, outputs and types.")
def operators(markdown: bool = False) -> None:
    """Each operator, with its attributes."""
    from opconform import ops
    from opconform.spec.operator_table import operator_table

    if markdown:
        click.echo(operator_table(), nl=False)
        return
    _columns(
        [(op.name, f"{op.summary} ({', '.join(op.attributes) or 'no attributes'})") for op in ops.operators().values()]
    )


@listing.command()
def steps() -> None:
    """The steps of the arithmetic that a profile can change.

    Each comes with its choices, of which the first is the golden one.
    """
    from opconform.arithmetic import CHOICES, profiles

    _columns([(name, ", ".join(CHOICES[step])) for name, step in profiles.steps().items()])


def _columns(rows: list[tuple[str, str]]) -> None:
    width = max(len(name) for name, _ in rows)
    for name, text in rows:
        click.echo(printable(f"{name:<{width}}  {text}"))
