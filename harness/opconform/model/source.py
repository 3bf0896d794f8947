"""A model file, and the inputs to run it on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from opconform.core.random import RandomGenerator
from opconform.core.tensor import Array
from opconform.errors import UserError
from opconform.formats.graph import MAX_FILE_BYTES, BadModel, Graph, GraphTensor
from opconform.formats.tflite.reader import read_graph
from opconform.text import counted

Values = Mapping[int, Array]  # by the index of their tensor


@dataclass(frozen=True)
class ModelFile:
    path: Path
    graph: Graph

    def error(self, message: str) -> UserError:
        """Make an error of one line, whatever a runtime or a tensor's name puts in it."""
        return UserError(" ".join(f"{self.path}: {message}".split()))


def open_model(path: Path) -> ModelFile:
    try:
        if not path.is_file():
            raise UserError(f"{path}: no such file; name a .tflite model")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise UserError(f"{path}: the file is larger than the limit of 1 GiB; check a part of the model")
        return ModelFile(path, read_graph(path.read_bytes()))
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    except BadModel as error:
        raise UserError(f"{path}: {error}; copy or convert it again") from None


def read_inputs(model: ModelFile, files: Sequence[Path]) -> list[tuple[str, Values]]:
    """Read or generate the inputs of each run, and say where they come from. A run takes one file per input."""
    tensors = {index: model.graph.tensors[index] for index in model.graph.inputs}
    for x in (x for x in tensors.values() if not x.is_numeric):
        raise model.error(f"its input '{x.name}' is of type {x.dtype}; opconform feeds only numbers")
    if not files:
        return [("generated", {index: generated(model.graph, index, place) for place, index in enumerate(tensors)})]
    if not tensors or len(files) % len(tensors):
        found = f"it takes {counted(len(tensors), 'input')}, and got {counted(len(files), 'file')}"
        raise model.error(f"{found}; give --input once for each input, in order")
    groups = (files[start : start + len(tensors)] for start in range(0, len(files), len(tensors)))
    return [
        (" + ".join(map(str, group)), {i: _read(file, tensors[i]) for i, file in zip(tensors, group, strict=True)})
        for group in groups
    ]


def generated(graph: Graph, index: int, seed: int) -> Array:
    """Generate values for the input with this index, the same for the same seed."""
    x, rng = graph.tensors[index], RandomGenerator(f"model input {seed}")
    kind = np.dtype(x.dtype).kind
    if kind != "b" and (rows := _rows_indexed(graph, index)):
        last = min(rows - 1, np.iinfo(x.dtype).max) if kind in "iu" else rows - 1
        indices = np.array(rng.integers(0, last, x.shape))
        indices.flat[-1:] = last  # where an index that is cut short shows
        return indices.astype(x.dtype)
    if kind == "f":
        return np.asarray(2 * rng.fractions(x.shape) - 1, x.dtype)
    if kind == "b" or has_unknown_range(graph, index):
        return np.asarray(rng.integers(0, 1, x.shape), x.dtype)
    bounds = np.iinfo(x.dtype)
    return np.asarray(rng.integers(max(bounds.min, -(2**31)), min(bounds.max, 2**31 - 1), x.shape), x.dtype)


def has_unknown_range(graph: Graph, index: int) -> bool:
    """Whether an input holds plain integers, such as indices or lengths, whose range the model does not show."""
    x = graph.tensors[index]
    is_wide_integer = np.dtype(x.dtype).kind in "iu" and np.dtype(x.dtype).itemsize > 1
    return is_wide_integer and not x.scales.size and not _rows_indexed(graph, index)


def _rows_indexed(graph: Graph, index: int) -> int:
    """The length of the shortest table in which the model looks up this input's values, or 0 if there is none."""
    carriers = {index}
    lengths: list[int] = []
    for node in graph.nodes:
        lookup = node.behavior.lookup
        if lookup and lookup.indices in carriers and not (table := graph.tensors[lookup.table]).open_axes:
            lengths += table.shape[lookup.axis :][:1]
        if carriers.intersection(node.behavior.passes_on):
            carriers.update(node.outputs)
    return min(lengths, default=0)


def _read(file: Path, x: GraphTensor) -> Array:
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
