"""The command line. Commands import what they need when they run, so that `--help` stays quick."""

import gc
import os
import shlex
import signal
import sys

import click

import opconform
from opconform.cli import (
    check,
    completion,
    debug,
    diff,
    export,
    faults,
    fuzz,
    golden,
    import_,
    init,
    listing,
    merge,
    report,
    run,
    schema,
    show,
    shrink,
)
from opconform.cli.group import Group
from opconform.cli.progress import show_notes
from opconform.cli.streams import guard_streams
from opconform.errors import UnreadConfig, UserError
from opconform.registry import plugin_faults
from opconform.text import printable


@click.group(cls=Group, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(opconform.__version__)
def commands() -> None:
    """Check that implementations of neural-network operators compute the right thing.

    Exit status: 0 conforms, 1 does not, 2 the command, a spec or the set-up is wrong.
    """


for command in (
    init.init,
    init.include_dir,
    run.run,
    fuzz.fuzz,
    check.check,
    import_.import_,
    merge.merge,
    diff.diff,
    report.report,
    golden.golden,
    listing.listing,
    show.show,
    shrink.shrink,
    debug.debug,
    export.export,
    faults.faults,
    schema.schema,
    completion.completion,
):
    commands.add_command(command)


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # starting its threads is half of numpy's import
    gc.set_threshold(100_000, 100)  # results are many small objects without cycles
    for number in (signal.SIGINT, signal.SIGTERM):  # a script's background job would else ignore Ctrl-C, and outlive it
        signal.signal(number, signal.default_int_handler)
    output = guard_streams()
    show_notes()
    status = _run_command()
    gc.freeze()  # else the exit walks every module and result once more
    sys.stdout.flush()
    if output.failure:
        click.echo(f"cannot write to standard output: {output.failure}", err=True)
    sys.exit(status or (2 if output.failure else 0))


def _run_command() -> int:
    try:
        with plugin_faults():
            return commands.main(prog_name="opconform", standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
        return 2
    except UserError as error:
        click.echo(printable(str(error)), err=True)
        if isinstance(error, UnreadConfig):
            command = ["opconform", *sys.argv[1:2], "--config", str(error.path), *sys.argv[2:]]
            click.echo(printable(f"$ {shlex.join(command)}"), err=True)
        return 2
    except (click.Abort, KeyboardInterrupt):
        click.echo("Interrupted.", err=True)
        return 130
