"""What a backend is, once loaded."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from opconform.core.case import Case
from opconform.core.result import Reply
from opconform.core.tensor import Array
from opconform.errors import not_installed


class Clock(Enum):
    """Time between these two, such as that for flashing a board, is start-up and counts against no case's timeout."""

    STOP = "stop"
    START = "start"


RunBatch = Callable[[Sequence[Case]], Iterator[Reply | Clock]]
RunModel = Callable[[bytes, list[Array]], Sequence[Array]]
RunFrames = Callable[[bytes, list[list[Array]]], Sequence[Sequence[Array]]]
MODEL_FUNCTIONS = ("run_tflite", "run_onnx", "run_fallback", "run_tflite_frames")


class ModelRequest(NamedTuple):
    """A call of one of a backend's `MODEL_FUNCTIONS`."""

    function: str
    content: bytes
    inputs: list[Array] | list[list[Array]]


@dataclass(frozen=True)
class Backend:
    """An implementation of the operators.

    `run` returns a case's output, or a list of several.

    It raises `NotImplementedError` for a case that it does not take (`Refused` if
    the runtime itself said so), and anything else for an error.

    A backend that gains from taking many cases at once also has `run_batch`, which a worker then calls instead. It
    yields a reply for each case, in order and as soon as it is known, so that a hang is pinned to its case.

    One that takes whole models has `run_tflite` or `run_onnx`, which `opconform check` calls. They raise as `run` does.
    If its runtime gives the layers that it declines to other kernels, `run_fallback` runs a model of one such layer.
    `run_tflite_frames` invokes a model once for each list of inputs, keeping its state, and lists each one's outputs.
    """

    run: Callable[[Case], Array | Sequence[Array]]
    version: str = ""
    profile: str = "golden"
    deviations: Path | None = None  # the data file of its known deviations
    details: Mapping[str, str] = field(default_factory=dict)  # recorded in the results, such as a compiler's flags
    run_batch: RunBatch | None = None
    run_tflite: RunModel | None = None
    origin: Mapping[str, str | Path] = field(default_factory=dict)  # what else shards must share: texts, and files
    run_fallback: RunModel | None = None
    warnings: tuple[str, ...] = ()  # what a verdict on it does not vouch for
    # In place of offering `run` a case that has only `op`: why it declines every case of an operator, if it does.
    declines: Callable[[str], str | None] | None = None
    fallback_deviations: Path | None = None  # those of the kernels that `run_fallback` uses
    run_onnx: RunModel | None = None
    run_tflite_frames: RunFrames | None = None


class Options(BaseModel):
    """A backend's own keys in opconform.yaml. Subclass it, and annotate the parameter of `load` with the subclass.

    Each field's description says what it takes. A `Path` counts from the folder of opconform.yaml.
    """

    model_config = ConfigDict(extra="forbid", defer_build=True)


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around the import of a runtime, so that a missing one gets the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise not_installed(error.name, extra) from None
