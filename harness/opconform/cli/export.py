import shlex
from pathlib import Path
from typing import Any

import click

from opconform.cli import options
from opconform.text import printable


@click.command()
@click.argument("case_id", metavar="CASE")
@options.specs
@click.option(
    "-o",
    "--output",
    metavar="DIR",
    type=options.PATH,
    required=True,
    help="A folder; or x.tflite or x.onnx, with the other files beside it.",
)
@click.option("--format", metavar="FORMAT", default="", help="tflite or onnx.  [default: the backend's, or tflite]")
@options.backend("-b", "--backend", help="Run on this backend's runtime, and expect its arithmetic.")
@click.option("--force", is_flag=True, help="Replace files that exist.")
@options.terms
def export(case_id: str, output: Path, format: str, backend: str | None, force: bool, **settings: Any) -> None:
    """Write a case as a model, .npy files and a script, none of which needs opconform."""
    from opconform.session.export import export_case

    plan = options.plan(backends=[backend] if backend else [], **settings)
    exported = export_case(case_id, plan, output, format, force=force)
    commands = [f"$ {shlex.join(['python', str(path)])}" for path in exported.files if path.suffix == ".py"]
    click.echo(printable("\n".join([*(f"Wrote {path}" for path in exported.files), *exported.notes, *commands])))
