from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from opconform.cli import options
from opconform.errors import UserError


@click.command()
@click.argument("case_id", metavar="CASE")
@options.specs
@options.backend("-b", "--backend", help="The C backend.  [default: the only configured one]")
@options.c_options
@click.option("--config", metavar="FILE", type=options.PATH, help="The configuration.  [default: opconform.yaml]")
@click.option("--ex", "commands", metavar="COMMAND", multiple=True, help="Have gdb run this next; repeat for more.")
@click.option("--batch", is_flag=True, help="Leave gdb after those commands.")
def debug(
    case_id: str, specs: Sequence[Path], backend: str | None, commands: Sequence[str], batch: bool, **settings: Any
) -> int:
    """Run one case of a C backend under gdb.

    It stops in opc_run. From there, `continue` runs to a crash or to the access that misuses memory.
    """
    from opconform.execute.discovery import load_debugger
    from opconform.run.backends import backends_of
    from opconform.run.one_case import find_case

    plan = options.plan(specs=specs, backends=[backend] if backend else [], **settings)
    found = [each.source for each in backends_of(plan) if each.source.is_c]
    if len(found) != 1:
        names = f", such as {found[0].name}" if found else ""
        raise UserError(f"debug takes one backend of C kernels; name it with -b{names}")
    case, _ = find_case(case_id, plan.spec_paths())
    arguments = [word for command in commands for word in ("-ex", command)] + (["-batch"] if batch else [])
    return load_debugger(found[0])(case.blind(), arguments)
