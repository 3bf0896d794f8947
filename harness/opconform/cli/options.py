"""Arguments and options that several commands share."""

import math
from pathlib import Path
from typing import Any

import click


class FiniteRange(click.FloatRange):
    """click's own range lets NaN through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number: float = super().convert(value, param, ctx)
        if not math.isfinite(number):
            self.fail(f"{value} is not a finite number.", param, ctx)
        return number


PATH = click.Path(path_type=Path)

specs = click.argument("specs", metavar="[SPEC|DIR]...", nargs=-1, type=PATH)
select = click.option("-k", "select", metavar="TEXT", default="", help="Keep the cases whose id contains TEXT.")
jobs = click.option("-j", "--jobs", metavar="N", type=click.IntRange(min=1), help="Use N cores.  [default: all]")
timeout = click.option(
    "--timeout",
    metavar="S",
    type=FiniteRange(min=0, min_open=True),
    default=30.0,
    help="Seconds per case.  [default: 30]",
)
