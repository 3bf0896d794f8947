"""A backend for a worker to load: LiteRT's reference kernels, which give every layer's output of a whole model."""

import math
import resource

import numpy as np
from ai_edge_litert.interpreter import Interpreter, OpResolverType

from opconform.core.tensor import Array
from opconform.errors import Refused
from opconform.formats.graph import MAX_ACTIVATION_BYTES
from opconform.formats.tflite.reader import read_graph

_MOST_MEMORY = 6 * 2**30  # the file and its activations, and the copies that cross the pipe


def run_tflite(model: bytes, inputs: list[Array]) -> list[Array]:
    """Run a model, and return the outputs of all nodes, in order. One that numpy cannot hold is empty."""
    hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY if hard == resource.RLIM_INFINITY else hard, hard))
    graph = read_graph(model)
    # The resolver is pinned: keeping the tensors changes which kernels the default one picks.
    interpreter = Interpreter(
        model_content=model,
        experimental_op_resolver_type=OpResolverType.BUILTIN_REF,
        experimental_preserve_all_tensors=True,
    )
    interpreter.allocate_tensors()
    written = [index for node in graph.nodes for index in node.outputs]
    shapes = {details["index"]: details["shape"].tolist() for details in interpreter.get_tensor_details()}
    if sum(math.prod(shapes.get(index, ())) for index in written) > MAX_ACTIVATION_BYTES:
        raise Refused("its layers give far larger tensors than it declares")
    for index, values in zip(graph.inputs, inputs, strict=True):
        interpreter.set_tensor(index, values)
    interpreter.invoke()
    held = {index for index in written if graph.tensors[index].is_numeric and 0 not in shapes.get(index, ())}
    return [interpreter.get_tensor(index) if index in held else np.zeros(0) for index in written]
