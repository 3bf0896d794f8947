"""What all runs of a model's layers share."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from opconform.core.result import Reply
from opconform.execute.executors import Workers
from opconform.formats import Model
from opconform.formats.tflite.excerpt import excerpt
from opconform.formats.tflite.reader import Stored
from opconform.model.layers import Layer
from opconform.model.source import ModelFile, Values
from opconform.model.trace import TRACER


@dataclass(frozen=True)
class Route:
    model: ModelFile
    layers: Sequence[Layer]
    traces: Sequence[Values]
    timeout: float

    def tensors(self, indices: Sequence[int]) -> list[Stored]:
        return [self.model.graph.tensors[index] for index in indices if index >= 0]

    def has_state(self, layer: Layer) -> bool:
        return any(x.variable for x in self.tensors(layer.operation.inputs))

    def is_hybrid(self, layer: Layer) -> bool:
        """Whether it has float activations and quantized weights, so that each runtime rounds them in its own way."""
        inputs = self.tensors(layer.operation.inputs)
        has_floats = any(x.dtype == "float32" and not x.constant for x in inputs)
        return has_floats and any(x.constant and x.scales.size and x.dtype != "float32" for x in inputs)

    def only_copies(self, layer: Layer, y: Stored) -> bool:
        """Whether a quantized output holds stored values of the layer's inputs, so that nothing is rounded."""
        sources = [x for x in self.tensors(layer.operation.inputs) if x.scales.size]
        alike = (np.array_equal(x.scales, y.scales) and np.array_equal(x.zero_points, y.zero_points) for x in sources)
        return layer.moves_or_selects and all(alike)

    def cut_out(self, layer: Layer, values: Values, repeats: int = 1) -> Model:
        """The layer as a model, with its inputs from `values`. If all are constants, the first is fed all the same."""
        operation = layer.operation
        known = {i: values[i] for i in (*operation.inputs, *operation.outputs) if i in values} | dict(layer.constants)
        inputs = [index for index in dict.fromkeys(operation.inputs) if index in known]
        fed = [index for index in inputs if index not in layer.constants] or inputs[:1]
        return excerpt(self.model.content, layer.record.position, known, tuple(fed), repeats)

    def on_reference_kernels(self, workers: Workers, model: Model) -> Reply:
        return workers.of(TRACER, self.timeout).run_model(model)
