from collections.abc import Sequence
from pathlib import Path

import click

from opconform.cli import options
from opconform.errors import UserError
from opconform.text import counted, printable


def model_options(command: options.Command) -> options.Command:
    model = click.argument("model", metavar="MODEL.tflite", type=options.PATH)
    inputs = click.option(
        "--input",
        "inputs",
        metavar="FILE.npy",
        type=options.PATH,
        multiple=True,
        help="An input of the model; repeat for more.  [default: a generated one]",
    )
    stress = click.option("--stress", is_flag=True, help="Add range-end and tie inputs for each layer.")
    return model(inputs(stress(command)))


@click.command("import")
@model_options
@click.option("-o", "--output", "folder", metavar="DIR", type=options.PATH, required=True, help="Where to write.")
@click.option("--force", is_flag=True, help="Replace files that exist.")
@options.timeout
def import_(model: Path, inputs: Sequence[Path], stress: bool, folder: Path, force: bool, timeout: float) -> None:
    """Write a model's layers as specs, with their weights and the activations that reach them."""
    from opconform.session.model.check import Request, import_model
    from opconform.session.model.specs import listing

    layers = import_model(Request(model, inputs, stress), folder, timeout, force=force)
    click.echo(listing(layers), nl=False)
    written, folded = sum(bool(layer.spec) for layer in layers), sum(layer.folded for layer in layers)
    if not written:
        raise UserError(f"{model}: no layer can be imported, so nothing was written")
    left_out = len(layers) - written - folded
    click.echo(printable(f"Wrote {counted(written, 'spec')} to {folder}; {folded} folded, {left_out} left out."))
