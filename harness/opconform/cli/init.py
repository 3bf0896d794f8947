import shlex
from pathlib import Path

import click

from opconform.cli import options
from opconform.files import write_all
from opconform.text import printable

_STARTER = Path(__file__).parent / "starter"
_FILES = ("adapter.c", "opconform.yaml", "specs/starter.yaml")


@click.command()
@click.argument("folder", metavar="[DIR]", type=options.PATH, default=".")
@options.force
def init(folder: Path, force: bool) -> None:
    """Start a project of C kernels. It has an adapter, a configuration and a spec."""
    from opconform.formats.c.source import INCLUDE

    write_all({folder / name: (_STARTER / name).read_bytes() for name in _FILES}, force=force, any_kind=True)
    enter = "" if folder.samefile(".") else f"cd {shlex.quote(str(folder))} && "
    lines = [*(f"Wrote {folder / name}" for name in _FILES), f"For your editor, opconform.h is in {INCLUDE}"]
    click.echo(printable("\n".join([*lines, f"$ {enter}opconform run"])))


@click.command("include-dir")
def include_dir() -> None:
    """Print the folder of opconform.h. Editors and build systems need it."""
    from opconform.formats.c.source import INCLUDE

    click.echo(INCLUDE)
