import os
import shlex
from pathlib import Path
from typing import Any

import click

from opconform.cli import options
from opconform.text import printable


@click.command()
@click.argument("case_id", metavar="[CASE]", required=False)
@options.specs
@options.select
@click.option(
    "-o",
    "--output",
    metavar="DIR",
    type=options.PATH,
    required=True,
    help="A folder; or x.tflite, x.onnx or x.c, with the other files beside it.",
)
@click.option("--format", metavar="FORMAT", default="", help="tflite, onnx, pytorch or c.  [default: the backend's]")
@options.backend("-b", "--backend", help="Run on this backend's runtime, and expect its arithmetic.")
@options.force
@options.terms
def export(case_id: str | None, output: Path, format: str, backend: str | None, force: bool, **settings: Any) -> None:
    """Write cases as files that run without opconform.

    One case becomes a model with a script, and any selection of cases can become C.
    """
    from opconform.explain.export.models import SCRIPT
    from opconform.run.export import export_case
    from opconform.run.export_c import export_c

    suffix = output.suffix.lower()[1:]
    is_c = (format.lower() or suffix) == "c"
    if format and suffix != format.lower() and suffix in (("tflite", "onnx") if is_c else ("c",)):
        raise click.UsageError(f"--format says {format}, but -o names a .{suffix} file; change one.")
    if is_c and case_id and (settings["select"] or _names_specs(case_id)):
        settings["specs"], case_id = (Path(case_id), *settings["specs"]), None

    plan = options.plan(backends=[backend] if backend else [], **settings)
    if is_c:
        exported = export_c(case_id, plan, output, force=force)
    elif case_id and not plan.select:
        exported = export_case(case_id, plan, output, format, force=force)
    else:
        raise click.UsageError("A model holds one case, so name a CASE and no -k; or add --format c.")
    commands = [f"$ {shlex.join(['python', str(path)])}" for path in exported.files if path.name.endswith(SCRIPT)]
    click.echo(printable("\n".join([*(f"Wrote {path}" for path in exported.files), *exported.notes, *commands])))


def _names_specs(argument: str) -> bool:
    from opconform.spec.suite import SUFFIXES, SUITES

    return os.path.lexists(argument) or argument.lower().endswith(SUFFIXES) or argument.lower() in SUITES
