"""What holds for the command line of every command."""

from copy import copy
from pathlib import Path
from typing import Any

import click

from opconform.cli.options import ReportFile
from opconform.session.report_files import set_aside

_PACE = ("jobs", "shrink_time")  # they change no verdict, so the last one may win

Typed = dict[str, list[str]]  # the values of each option, by its name


class Group(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, words = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            try:
                command.make_context(name, list(words), parent=ctx)
                _refuse_repeats(command, _read(command, words)[0])
            except click.UsageError:
                _set_reports_aside(command, *_read(command, words))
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


def _refuse_repeats(command: click.Command, typed: Typed) -> None:
    """click would drop all but the last, and `--target a --target b` would seem to have checked both."""
    for option in command.params:
        first, *others = dict.fromkeys(typed.get(option.name or "", [""]))
        if others and not option.multiple and option.name not in _PACE:
            raise click.UsageError(f"{option.opts[-1]} takes one value, and has {first} and {others[0]}; keep one.")


def _set_reports_aside(command: click.Command, typed: Typed, arguments: list[str]) -> None:
    for option in command.params:
        if isinstance(option, ReportFile):
            for path in typed.get(option.name or "") or filter(None, [option.usual]):
                set_aside({option.kind: Path(path)}, [Path(argument) for argument in arguments])
