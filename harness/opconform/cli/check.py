from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from opconform.cli import options, output
from opconform.cli.progress import show_progress


@click.command()
@options.model
@options.backends()
@options.jobs
@options.terms
@options.instruments
@click.option("--dumps", metavar="DIR", type=options.PATH, help="Judge a device by its layers' outputs in DIR.")
@click.option("--strict", is_flag=True, help="Fail unless every layer is judged on every backend.")
@options.shrink_time
@output.report_files
def check(
    model: Path,
    inputs: Sequence[str],
    shapes: Sequence[str],
    scaling: str,
    stress: bool,
    dumps: Path | None,
    strict: bool,
    **settings: Any,
) -> int:
    """Find the layer of a model that a device gets wrong.

    MODEL is a .tflite or an .onnx file. The device is a backend, or a folder of dumps.
    It also tells whether the layer changes the answer.
    """
    from opconform.model.check import Request, check_model
    from opconform.model.dumps import check_dumps
    from opconform.model.inputs.files import file_of
    from opconform.run.session import Interrupted

    reports = output.writable(output.report_paths(settings), [model, *map(file_of, inputs)])
    beside = next((path.parent for path in reports.values() if path.is_file() or not path.exists()), output.FOLDER)
    request, plan = Request(model, inputs, shapes, scaling, stress, strict), options.plan(**settings)
    try:
        with show_progress() as progress:
            result = (
                check_dumps(request, dumps, plan, beside, progress)
                if dumps
                else check_model(request, plan, beside, progress)
            )
    except Interrupted as interruption:
        output.publish(interruption.run, reports)
        raise
    return output.publish(result, reports)
