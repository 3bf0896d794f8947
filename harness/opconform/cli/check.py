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
@click.option("--strict", is_flag=True, help="Fail unless every layer is judged on every backend.")
@options.shrink_time
@output.report_files
def check(model: Path, inputs: Sequence[Path], stress: bool, strict: bool, **settings: Any) -> int:
    """Find the layer of a model that a backend gets wrong.

    It also tells whether that changes the answer.
    """
    from opconform.model.check import Request, check_model
    from opconform.run.session import Interrupted

    reports = output.writable({kind: settings.pop(kind) for kind in output.KINDS}, [model, *inputs])
    beside = next((path.parent for path in reports.values() if path.is_file() or not path.exists()), output.FOLDER)
    try:
        with show_progress() as progress:
            result = check_model(Request(model, inputs, stress, strict), options.plan(**settings), beside, progress)
    except Interrupted as interruption:
        output.publish(interruption.run, reports)
        raise
    return output.publish(result, reports)
