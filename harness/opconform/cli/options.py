"""Arguments and options that several commands share."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from opconform.cli import completion

if TYPE_CHECKING:
    from opconform.session.plan import Plan

Command = Callable[..., Any]


class FiniteRange(click.FloatRange):
    """click's own range lets NaN through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number: float = super().convert(value, param, ctx)
        if not math.isfinite(number):
            self.fail(f"{value} is not a finite number.", param, ctx)
        return number


PATH = click.Path(path_type=Path)
SECONDS = FiniteRange(min=0, min_open=True)

specs = click.argument("specs", metavar="[SPEC|DIR]...", nargs=-1, type=PATH)
select = click.option("-k", "select", metavar="TEXT", default="", help="Keep the cases whose id contains TEXT.")
jobs = click.option("-j", "--jobs", metavar="N", type=click.IntRange(min=1), help="Use N cores.  [default: all]")
timeout = click.option("--timeout", metavar="S", type=SECONDS, default=30.0, help="Seconds per case.  [default: 30]")

_C_OPTIONS = (
    click.option(
        "--target",
        metavar="NAME",
        default="",
        shell_complete=completion.targets,
        help="Run C backends on this processor or board.",
    ),
    click.option("--sanitize", is_flag=True, help="Build C backends with AddressSanitizer and UBSan."),
    click.option("--misalign", is_flag=True, help="Give C backends buffers that are not aligned."),
)
_TERMS = (
    timeout,
    *_C_OPTIONS,
    click.option(
        "--profile",
        metavar="NAME",
        default="",
        shell_complete=completion.profiles,
        help="Hold every backend to this arithmetic, not its own.",
    ),
    click.option("--lsb", metavar="N", type=click.IntRange(min=0), help="Allow integers to be N off."),
    click.option("--ulp", metavar="N", type=click.IntRange(min=0), help="Allow floats to be N float32 steps off."),
    click.option("--atol", metavar="X", type=FiniteRange(min=0), help="Allow an error of atol + rtol·|expected|."),
    click.option("--rtol", metavar="X", type=FiniteRange(min=0), help="See --atol."),
    click.option("--config", metavar="FILE", type=PATH, help="The configuration.  [default: opconform.yaml]"),
)


def terms(command: Command) -> Command:
    """The options that decide a verdict."""
    for option in reversed(_TERMS):
        command = option(command)
    return command


def c_options(command: Command) -> Command:
    for option in reversed(_C_OPTIONS):
        command = option(command)
    return command


def backends(help: str) -> Callable[[Command], Command]:
    return click.option(
        "-b", "--backend", "backends", metavar="BACKEND", multiple=True, shell_complete=completion.backends, help=help
    )


def backend(*flags: str, **settings: Any) -> Callable[[Command], Command]:
    return click.option(*flags, metavar="BACKEND", shell_complete=completion.backends, **settings)


def report_file(flag: str, help: str, default: Path | None = None) -> Callable[[Command], Command]:
    return click.option(flag, metavar="FILE", type=PATH, default=default, show_default=True, help=help)


def plan(**settings: Any) -> "Plan":
    """From the values of these options."""
    from opconform.case import Tolerance
    from opconform.session.plan import Plan

    tolerance = Tolerance(*(settings.pop(name, None) for name in ("lsb", "ulp", "atol", "rtol")))
    return Plan(tolerance=tolerance, **settings)
