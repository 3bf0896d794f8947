"""A model with its layers and its golden run, which all runs on backends share."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from opconform.core.result import Reply
from opconform.execute.backend import ModelRequest
from opconform.execute.executors import Workers
from opconform.execute.worker import Worker
from opconform.formats import Model
from opconform.formats.graph import Graph, GraphTensor
from opconform.model.layers import Layer
from opconform.model.reference import Reference
from opconform.model.source import ModelFile
from opconform.model.trace import Trace, Visit


@dataclass(frozen=True)
class TracedModel:
    trace: Trace
    layers: Sequence[Layer]  # by position
    given: int  # how many of the frames are the user's
    timeout: float

    @property
    def file(self) -> ModelFile:
        return self.trace.layers.model

    @property
    def graph(self) -> Graph:
        return self.file.graph

    def tensors(self, indices: Sequence[int]) -> list[GraphTensor]:
        return [self.graph.tensors[index] for index in indices]

    def reference(self, workers: Workers) -> Reference:
        return Reference(self.trace.layers, workers, self.timeout)

    def visit(self, position: int, number: int, frame: int) -> Visit | None:
        """Find the golden run's visit of a layer with this number, unless it was in another frame."""
        visits = self.trace.visits.get(position, [])
        return visits[number] if number < len(visits) and visits[number].frame == frame else None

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

    def runs_on(self, worker: Worker) -> bool:
        return f"run_{self.graph.format}" in worker.load().functions

    def run(self, worker: Worker, model: Model, *, falls_back: bool = False) -> Reply:
        """Give a backend a model in this one's format."""
        if not self.runs_on(worker):
            return Reply("unsupported", message=f"the backend takes no .{self.graph.format} models")
        return worker.run_model(ModelRequest("run_fallback" if falls_back else f"run_{self.graph.format}", *model))
