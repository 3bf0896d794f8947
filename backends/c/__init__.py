"""The built-in C kernels: portable C99, compiled on first use."""

from dataclasses import replace
from pathlib import Path

from opconform import __version__
from opconform.backends.c.build import Recipe
from opconform.backends.c.host import host_backend
from opconform.execute.backend import Backend

KERNELS = Recipe(
    sources=tuple(sorted((Path(__file__).parent / "kernels").glob("*.c"))),
    flags=("-std=c99", "-O2", "-ffp-contract=off"),  # a fused multiply-add would skip a rounding
)


def load() -> Backend:
    # With nothing ready-made to lean on, the kernels are a second opinion on the reference.
    return replace(host_backend(KERNELS, ready_made=False), version=__version__)
