from collections.abc import Sequence
from pathlib import Path

import click

from opconform.cli import options
from opconform.errors import UserError
from opconform.text import counted, printable


@click.command("import")
@options.model
@click.option("-o", "--output", "folder", metavar="DIR", type=options.PATH, required=True, help="Where to write.")
@options.force
@options.timeout
def import_(
    model: Path,
    inputs: Sequence[str],
    shapes: Sequence[str],
    scaling: str,
    stress: bool,
    folder: Path,
    force: bool,
    timeout: float,
) -> None:
    """Write a model's layers as specs. Each has its weights and the activations that reach it."""
    from opconform.model.check import Request, import_model
    from opconform.model.specs import listing

    record = import_model(Request(model, inputs, shapes, scaling, stress), folder, timeout, force=force)
    layers = record.layers
    click.echo(listing(layers) + "".join(f"{printable(note)}\n" for note in record.notes), nl=False)
    written, folded = sum(bool(layer.spec) for layer in layers), sum(layer.folded for layer in layers)
    if not written:
        raise UserError(f"{model}: no layer can be imported, so nothing was written")
    left_out = len(layers) - written - folded
    click.echo(printable(f"Wrote {counted(written, 'spec')} to {folder}; {folded} folded, {left_out} left out."))
