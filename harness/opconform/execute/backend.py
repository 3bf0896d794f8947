"""What a backend is, once loaded."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from opconform.case import Case
from opconform.tensor import Array

Options = Mapping[str, Any]


@dataclass(frozen=True)
class Backend:
    """An implementation of the operators.

    `run` returns a case's output. It raises `NotImplementedError` for a case that it does not take (`Refused` if
    the runtime itself said so), and anything else for an error.
    """

    run: Callable[[Case], Array]
    version: str = ""
    profile: str = "golden"
    deviations: Path | None = None  # the data file of its known deviations
    details: Mapping[str, str] = field(default_factory=dict)  # recorded in the results, such as a compiler's flags
