"""Cases as files that need no opconform. Any module here that sets `FORMATS` adds them."""

import importlib
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from opconform.core.case import Case
from opconform.formats.onnx import DEFAULT_OPSET
from opconform.judge.standard import Standard
from opconform.judge.tolerance import in_words


@dataclass(frozen=True)
class Check:
    """A case, with what each of its outputs is held to. A `reject` case has no standards."""

    case: Case
    standards: Sequence[Standard]

    @property
    def terms(self) -> str:
        tolerances = dict.fromkeys(in_words(each.expected, each.tolerance) for each in self.standards)
        return f"arithmetic: {self.standards[0].expected.arithmetic}; tolerance: {', or '.join(tolerances)}"


@dataclass(frozen=True)
class Settings:
    name: str = ""  # of the main file, if the user chose one; the others are named after it
    runtime: str = ""  # none is the format's usual one
    opset: int = DEFAULT_OPSET
    misalign: bool = False  # a C runner's buffers
    details: Mapping[str, str] = field(default_factory=dict)  # of the backend, among them its options


# Gives the files' contents by name. Raises `NotImplementedError`, with the reason, for what it cannot express.
Format = Callable[[Sequence[Check], Settings], Mapping[str, bytes]]


@cache
def formats() -> Mapping[str, Format]:
    modules = (importlib.import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__))
    return {name: write for module in modules for name, write in getattr(module, "FORMATS", {}).items()}
