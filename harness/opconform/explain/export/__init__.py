"""Cases as files that need no opconform. Any module here that sets `FORMATS` adds them."""

import importlib
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from opconform.core.case import Tolerance
from opconform.formats.onnx import DEFAULT_OPSET
from opconform.judge.expected import Expected
from opconform.judge.tolerance import describe


@dataclass(frozen=True)
class Check:
    """A case, which is `expected.case`, with the terms on which its output is judged."""

    expected: Expected
    tolerance: Tolerance | None

    @property
    def terms(self) -> str:
        tolerance = describe(self.expected.case.output, self.tolerance)
        return f"arithmetic: {self.expected.arithmetic}; tolerance: {tolerance}"


@dataclass(frozen=True)
class Settings:
    name: str = ""  # of the main file, if the user chose one; the others are named after it
    runtime: str = ""  # none is the format's usual one
    opset: int = DEFAULT_OPSET
    misalign: bool = False  # a C runner's buffers


# Gives the files' contents by name. Raises `NotImplementedError`, with the reason, for what it cannot express.
Format = Callable[[Sequence[Check], Settings], Mapping[str, bytes]]


@cache
def formats() -> Mapping[str, Format]:
    modules = (importlib.import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__))
    return {name: write for module in modules for name, write in getattr(module, "FORMATS", {}).items()}
