"""A model file, and the inputs to run it on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from opconform.errors import UserError
from opconform.formats.tflite.reader import MAX_FILE_BYTES, BadModel, Graph, Stored, read_graph
from opconform.spec.dice import Dice
from opconform.tensor import Array
from opconform.text import counted

Values = Mapping[int, Array]  # by the index of their tensor


@dataclass(frozen=True)
class ModelFile:
    path: Path
    content: bytes
    graph: Graph

    def error(self, message: str) -> UserError:
        """One line, whatever a runtime or a tensor's name puts in it."""
        return UserError(" ".join(f"{self.path}: {message}".split()))


def open_model(path: Path) -> ModelFile:
    try:
        if not path.is_file():
            raise UserError(f"{path}: no such file; name a .tflite model")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise UserError(f"{path}: the file is larger than the limit of 1 GiB; check a part of the model")
        content = path.read_bytes()
        return ModelFile(path, content, read_graph(content))
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    except BadModel as error:
        raise UserError(f"{path}: {error}; copy or convert it again") from None


def read_inputs(model: ModelFile, files: Sequence[Path]) -> list[tuple[str, Values]]:
    """For each run of the model: where its inputs come from, and their values. Each run takes a file per input."""
    tensors = {index: model.graph.tensors[index] for index in model.graph.inputs}
    for x in (x for x in tensors.values() if not x.is_numeric):
        raise model.error(f"its input '{x.name}' is of type {x.dtype}; opconform feeds only numbers")
    if not files:
        return [("generated", {index: generated(x, place) for place, (index, x) in enumerate(tensors.items())})]
    if not tensors or len(files) % len(tensors):
        found = f"it takes {counted(len(tensors), 'input')}, and got {counted(len(files), 'file')}"
        raise model.error(f"{found}; give --input once for each input, in order")
    groups = (files[start : start + len(tensors)] for start in range(0, len(files), len(tensors)))
    return [
        (" + ".join(map(str, group)), {i: _read(file, tensors[i]) for i, file in zip(tensors, group, strict=True)})
        for group in groups
    ]


def generated(x: Stored, place: int) -> Array:
    """Plain integers may be indices, so they stay at 0 and 1."""
    dice, kind = Dice(f"model input {place}"), np.dtype(x.dtype).kind
    if kind == "f":
        return np.asarray(2 * dice.fractions(x.shape) - 1, x.dtype)
    if kind == "b" or not (x.scales.size or np.dtype(x.dtype).itemsize == 1):
        return np.asarray(dice.integers(0, 1, x.shape), x.dtype)
    ends = np.iinfo(x.dtype)
    return np.asarray(dice.integers(max(ends.min, -(2**31)), min(ends.max, 2**31 - 1), x.shape), x.dtype)


def _read(file: Path, x: Stored) -> Array:
    try:
        with np.errstate(over="raise"):
            given = np.lib.format.open_memmap(file, mode="r")  # mapped, so a header that lies allocates nothing
    except Exception as error:  # numpy's header parser raises many kinds
        cause = error.strerror if isinstance(error, OSError) else "this is not a readable .npy file"
        raise UserError(f"{file}: {cause}; write the input with numpy.save") from None
    if x.shape not in (given.shape, (1, *given.shape)) or given.dtype.kind not in "biuf":
        raise UserError(
            f"{file}: it holds {given.dtype} {list(given.shape)}; the model takes {x.dtype} {list(x.shape)}"
        )
    with np.errstate(all="ignore"):
        values = np.array(given, x.dtype, order="C")
    kept = np.isfinite(values) == np.isfinite(given) if values.dtype.kind == "f" else values == given
    if not kept.all():
        quantized = x.scales.size and x.zero_points.size
        fix = f"quantize it with scale {x.scales[0]} and zero point {x.zero_points[0]}" if quantized else "convert it"
        raise UserError(f"{file}: it holds {np.asarray(given)[~kept].flat[0]}, which is no {x.dtype} value; {fix}")
    return values.reshape(x.shape)
