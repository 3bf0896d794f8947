"""What holds for the command line of every command."""

from copy import copy
from pathlib import Path
from typing import Any

import click

from opconform.cli.options import ReportFile
from opconform.run.options import TAKE_ONE_VALUE, two_values
from opconform.run.report_files import retire
from opconform.text import printable

_TAKE_ONE_VALUE = (
    *TAKE_ONE_VALUE,
    "shard",
    "backend",
    "trusted",
)  # scripts override the others, so there the last wins
_PACE = ("jobs", "shrink_time")

Typed = dict[str, list[str]]  # the values of each option, by its name


class Group(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, words = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            try:
                command.make_context(name, list(words), parent=ctx)
                _check_repeats(command, _read(command, words)[0])
            except click.UsageError:
                _retire_reports(command, *_read(command, words))
                raise
        return name, command, words


def _read(command: click.Command, words: list[str]) -> tuple[Typed, list[str]]:
    """Every value of every option, and the other words, even of a command line that click refuses."""
    options = [copy(option) for option in command.params if isinstance(option, click.Option) and not option.is_flag]
    for option in options:
        option.multiple = True
    lenient = click.Command(command.name, params=list(options), add_help_option=False)
    context = click.Context(lenient, resilient_parsing=True, ignore_unknown_options=True)
    values: dict[str, Any]
    values, rest, _ = lenient.make_parser(context).parse_args(list(words))
    return values, rest


def _check_repeats(command: click.Command, typed: Typed) -> None:
    """click would drop all values but the last, without a word."""
    for option in (option for option in command.params if not option.multiple and option.name not in _PACE):
        *earlier, last = typed.get(option.name or "", [""])
        if dropped := [value for value in earlier if value != last]:
            found = two_values(option.opts[-1], dropped[0], last)
            if option.name in _TAKE_ONE_VALUE:
                raise click.UsageError(f"{found}; keep one.")
            click.echo(printable(f"Warning: {found}; the last one counts."), err=True)


def _retire_reports(command: click.Command, typed: Typed, arguments: list[str]) -> None:
    for option in command.params:
        if isinstance(option, ReportFile):
            for path in typed.get(option.name or "") or filter(None, [option.usual]):
                retire({option.kind: Path(path)}, [Path(argument) for argument in arguments], shard="shard" in typed)
