"""A model file, and what follows from its graph alone."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from opconform.core.tensor import Array
from opconform.errors import UserError
from opconform.formats.graph import MAX_FILE_BYTES, BadModel, Graph, Node

Values = Mapping[int, Array]  # by the index of their tensor


@dataclass(frozen=True)
class ModelFile:
    path: Path
    graph: Graph

    def error(self, message: str) -> UserError:
        """Make an error of one line, whatever a runtime or a tensor's name puts in it."""
        return UserError(" ".join(f"{self.path}: {message}".split()))

    @cached_property
    def constants(self) -> frozenset[int]:
        """The tensors that follow from the file's constants alone."""
        return self._following_from_constants(with_shapes=False)

    @cached_property
    def fixed(self) -> frozenset[int]:
        """Those that follow from constants and shapes, and so not from the values of the model's inputs."""
        return self._following_from_constants(with_shapes=True)

    def _following_from_constants(self, *, with_shapes: bool) -> frozenset[int]:
        found = {index for index, x in enumerate(self.graph.tensors) if x.constant}
        for node in filter(_is_function, self.graph.nodes):
            if found.issuperset(node.inputs) or (with_shapes and node.behavior.reads_only_shapes):
                found.update(index for index in node.outputs if not self.graph.tensors[index].variable)
        return frozenset(found)

    def is_fixed(self, node: Node) -> bool:
        return _is_function(node) and (node.behavior.reads_only_shapes or self.fixed.issuperset(node.inputs))

    def is_folded(self, node: Node) -> bool:
        """Whether it only unpacks weights or works out a shape, which leaves nothing to a device's kernels."""
        outputs = (self.graph.tensors[index] for index in node.outputs)
        gives_shapes = all(y.dtype in ("int32", "int64") and not y.scales.size for y in outputs)
        return self.is_fixed(node) and (node.behavior.folds or gives_shapes)

    @cached_property
    def has_state(self) -> bool:
        """Whether a run leaves something for the next."""
        return any(node.state or node.behavior.variable for node in self.graph.nodes)


def _is_function(node: Node) -> bool:
    """Whether its outputs are known to follow from its operands alone."""
    does = node.behavior
    return not (does.random or does.control or does.variable or (does.custom and not node.inputs))


def open_model(path: Path) -> ModelFile:
    with reading(path):
        if not path.is_file():
            raise UserError(f"{path}: no such file; name a .tflite or .onnx model")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise UserError(f"{path}: the file is larger than the limit of 1 GiB; check a part of the model")
        return ModelFile(path, _read_graph(path))


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Put what is wrong with a model's file in one line. Some parts are read only as a layer is cut out."""
    try:
        yield
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    except BadModel as error:
        cause, _, fix = " ".join(str(error).split()).partition("; ")
        raise UserError(f"{path}: {cause}; {fix or 'copy or export it again'}") from None


def _read_graph(path: Path) -> Graph:
    content = path.read_bytes()
    if content.startswith(b"version https://git-lfs"):
        raise BadModel("this is a Git LFS pointer, and not the model itself; run `git lfs pull`")
    # Each format's library takes a while to import, and onnx is optional.
    if content[4:8] == b"TFL3" or path.suffix.lower() == ".tflite":
        from opconform.formats.tflite.reader import read_graph

        return read_graph(content)
    if path.suffix.lower() == ".onnx" or content.startswith(b"\x08"):
        from opconform.formats.onnx import read_model

        return read_model(content, path.parent)
    raise BadModel("this is neither a .tflite nor an .onnx model; export it to one of those")
