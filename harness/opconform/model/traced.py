"""A model with its layers and their reference activations, which all runs of those layers share."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from opconform.core.result import Reply
from opconform.execute.executors import Workers
from opconform.formats import Model
from opconform.formats.graph import Graph, GraphTensor
from opconform.model.layers import Layer
from opconform.model.source import ModelFile, Values
from opconform.model.trace import TRACER


@dataclass(frozen=True)
class TracedModel:
    file: ModelFile
    layers: Sequence[Layer]
    traces: Sequence[Values]  # one for each input of the model
    timeout: float

    @property
    def graph(self) -> Graph:
        return self.file.graph

    def tensors(self, indices: Sequence[int]) -> list[GraphTensor]:
        return [self.graph.tensors[index] for index in indices]

    def has_state(self, layer: Layer) -> bool:
        return any(x.variable for x in self.tensors(layer.node.inputs))

    def is_hybrid(self, layer: Layer) -> bool:
        """Whether it has float activations and quantized weights, so that each runtime rounds them in its own way."""
        inputs = self.tensors(layer.node.inputs)
        has_floats = any(x.dtype == "float32" and not x.constant for x in inputs)
        return has_floats and any(x.constant and x.scales.size and x.dtype != "float32" for x in inputs)

    def only_copies(self, layer: Layer, y: GraphTensor) -> bool:
        """Whether a quantized output holds stored values of the layer's inputs, so that nothing is rounded."""
        sources = [x for x in self.tensors(layer.node.inputs) if x.scales.size]
        alike = (np.array_equal(x.scales, y.scales) and np.array_equal(x.zero_points, y.zero_points) for x in sources)
        return layer.node.behavior.moves_or_selects and all(alike)

    def cut_out(self, layer: Layer, values: Values, repeats: int = 1) -> Model:
        """Make a model of the layer, with its inputs from `values`. If all are constants, the first is fed anyway."""
        node = layer.node
        known = {i: values[i] for i in (*node.inputs, *node.outputs) if i in values} | dict(layer.constants)
        inputs = [index for index in dict.fromkeys(node.inputs) if index in known]
        fed = [index for index in inputs if index not in layer.constants] or inputs[:1]
        return self.graph.cut_out(layer.record.position, known, tuple(fed), repeats)

    def on_reference_kernels(self, workers: Workers, model: Model) -> Reply:
        return workers.of(TRACER, self.timeout).run_model(model)
