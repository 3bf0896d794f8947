"""Arguments and options that several commands share."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from opconform.cli import completion

if TYPE_CHECKING:
    from opconform.run.plan import Plan

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]


class FiniteRange(click.FloatRange):
    """click's own range lets NaN through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number: float = super().convert(value, param, ctx)
        if not math.isfinite(number):
            self.fail(f"{value} is not a finite number.", param, ctx)
        return number


class ReportFile(click.Option):
    def __init__(self, flags: Sequence[str], kind: str, usual: Path | None, **settings: Any) -> None:
        super().__init__(flags, metavar="FILE", type=PATH, default=usual, show_default=True, **settings)
        self.kind, self.usual = kind, usual


def together(*options: Decorator) -> Decorator:
    """Join several options into one. The help lists them in this order."""

    def add_all(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add_all


PATH = click.Path(path_type=Path)
SECONDS = FiniteRange(min=0, min_open=True)

specs = click.argument("specs", metavar="[SPEC|DIR]...", nargs=-1, type=PATH)
select = click.option(
    "-k", "select", metavar="TEXT", multiple=True, help="Keep the cases whose id contains TEXT; repeat for more."
)
jobs = click.option("-j", "--jobs", metavar="N", type=click.IntRange(min=1), help="Use N cores.  [default: all]")
timeout = click.option("--timeout", metavar="S", type=SECONDS, default=30.0, help="Seconds per case.  [default: 30]")
force = click.option("--force", is_flag=True, help="Replace files that exist.")
shrink_time = click.option(
    "--shrink-time", metavar="S", type=FiniteRange(min=0), help="Seconds for smallest cases and experiments."
)

model = together(
    click.argument("model", metavar="MODEL", type=PATH),
    click.option(
        "--input",
        "inputs",
        metavar="[NAME=]FILE",
        type=click.Path(),
        multiple=True,
        help="An input of the model: .npy, .npz, an image, .wav or .bin; repeat for more.  [default: generated]",
    ),
    click.option("--shape", "shapes", metavar="[NAME=]1x3x64x64", multiple=True, help="The size of an open input."),
    click.option(
        "--scaling",
        metavar="HOW",
        default="",
        help="What an input's values mean: stored or real; for pixels and sound, a range such as 0..1, or imagenet.",
    ),
    click.option("--stress", is_flag=True, help="Add range-end and tie inputs for each layer."),
)
c_options = together(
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
instruments = together(
    click.option("--coverage", is_flag=True, help="Report the lines and branches that C backends ran."),
    click.option("--count", is_flag=True, help="Count each case's instructions on an emulated Cortex-M."),
)
terms = together(  # the options that decide a verdict
    timeout,
    c_options,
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


def backends(help: str = "A backend's name or file; repeat for more.  [default: numpy, tflite, c]") -> Decorator:
    return click.option(
        "-b", "--backend", "backends", metavar="BACKEND", multiple=True, shell_complete=completion.backends, help=help
    )


def backend(*flags: str, **settings: Any) -> Decorator:
    return click.option(*flags, metavar="BACKEND", shell_complete=completion.backends, **settings)


def report_file(flag: str, help: str, usual: Path | None = None, kind: str = "") -> Decorator:
    return click.option(flag, cls=ReportFile, kind=kind or flag.removeprefix("--"), usual=usual, help=help)


def plan(**settings: Any) -> "Plan":
    """Make a plan from the values of these options, and load the plugins that its configuration names."""
    from opconform.core.case import Tolerance
    from opconform.execute.config import use_plugins
    from opconform.run.plan import Plan

    use_plugins(settings.get("config"))
    tolerance = Tolerance(*(settings.pop(name, None) for name in ("lsb", "ulp", "atol", "rtol")))
    return Plan(tolerance=tolerance, **settings)
