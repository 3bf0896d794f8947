"""What a layer should give: by opconform's reference if it is a case, and else by a runtime that has it."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from opconform import ops
from opconform.arithmetic.profiles import variants_of
from opconform.core.tensor import Array, Shape
from opconform.execute.discovery import Source
from opconform.execute.executors import Workers
from opconform.formats import Model
from opconform.formats.graph import GraphTensor, LeftOut, Reading
from opconform.model.source import ModelFile, Values, reading
from opconform.model.suppliers import SUPPLIERS, is_own_supplier

OURS = "opconform's reference"
_MOST_PARAMETERS = 64  # in an operand that holds bounds, axes or a shape
_LONGEST_REASON = 300


class Answer(NamedTuple):
    results: Sequence[Array] | None  # None if nobody could compute them
    source: str = OURS  # who did
    why_no_case: str = ""
    why_not: str = ""  # the runtimes' reason for giving no results


@dataclass(frozen=True)
class Layers:
    """Reads a model's layers as cases, and remembers what is the same in every run."""

    model: ModelFile
    shapes: dict[Hashable, Sequence[Shape]] = field(default_factory=dict)  # of outputs that the file leaves open
    folded: dict[Hashable, Answer] = field(default_factory=dict)

    def read(self, position: int, values: Values) -> Reading:
        """Read a layer as a case with these operands. Raises `LeftOut`.

        Bounds, axes and shapes that the model computes as it runs, as in a loop, are attributes of this one case.
        """
        graph = self.model.graph
        node = graph.nodes[position]
        tensors = {index: graph.tensors[index] for index in node.tensors}
        tensors |= {index: self._holding(index, x) for index, x in values.items()}
        for index, shape in zip(node.outputs, self.shapes.get(self.key(position, values), ()), strict=False):
            tensors[index] = replace(tensors[index], shape=shape)
        try:
            return node.read(tensors)
        except LeftOut:
            if not (computed := [i for i in self._parameters(values) if not tensors[i].constant]):
                raise
        return node.read(tensors | {index: replace(tensors[index], constant=True) for index in computed})

    def cut_out(
        self, position: int, values: Values, outputs: Sequence[Array] = (), *, as_defined: bool = False
    ) -> Model:
        """Make a model of the layer. If all its operands are constants, the first is fed anyway."""
        graph = self.model.graph
        node = graph.nodes[position]
        known = {index: x for index in node.inputs if (x := values.get(index, graph.tensors[index].data)) is not None}
        fed = [index for index in known if index not in self.model.fixed]
        if not fed and not self.model.is_folded(node):
            fed = list(known)[:1]
        make = graph.definition if as_defined else graph.cut_out
        with reading(self.model.path):
            return make(position, dict(zip(node.outputs, outputs, strict=False)) | known, tuple(fed))

    def key(self, position: int, values: Values) -> Hashable:
        """Give all that the shapes of a case's outputs follow from."""
        parameters = (values[index].tobytes() for index in self._parameters(values))
        return position, *(x.shape for x in values.values()), *parameters

    def lacks_shapes(self, position: int, values: Values) -> bool:
        """Whether the file may state other shapes for the layer's outputs than they have with these operands."""
        graph = self.model.graph
        if not graph.states_shapes or self.key(position, values) in self.shapes:
            return False
        open_axes = {axis for index in graph.nodes[position].outputs for axis in graph.tensors[index].open_axes}
        is_resized = any(x.shape != graph.tensors[index].shape for index, x in values.items())
        return is_resized or any(open_axes) or bool(open_axes and self._parameters(values))

    def _holding(self, index: int, values: Array) -> GraphTensor:
        x = self.model.graph.tensors[index]
        return replace(x, dtype=values.dtype.name, shape=values.shape, data=values, constant=index in self.model.fixed)

    def _parameters(self, values: Values) -> list[int]:
        small = (index for index, x in values.items() if x.dtype in (np.int32, np.int64) and x.size <= _MOST_PARAMETERS)
        return [index for index in small if not self.model.graph.tensors[index].scales.size]


@dataclass(frozen=True)
class Reference:
    layers: Layers
    workers: Workers
    timeout: float

    def answer(self, position: int, values: Values) -> Answer:
        model = self.layers.model
        node = model.graph.nodes[position]
        if not model.is_fixed(node):
            return self._computed(position, values)
        varying = [] if node.behavior.reads_only_shapes else [i for i in values if i not in model.constants]
        key = position, *(x.shape for x in values.values()), *(values[index].tobytes() for index in varying)
        if key not in self.layers.folded:
            self.layers.folded[key] = self._computed(position, values)
        return self.layers.folded[key]

    def _computed(self, position: int, values: Values) -> Answer:
        if not self.layers.lacks_shapes(position, values):
            with suppress(LeftOut):
                return self.ours(position, values)
        supplied = self.supplied(position, values)
        if supplied.results is not None and self.layers.model.graph.states_shapes:
            self.layers.shapes[self.layers.key(position, values)] = [y.shape for y in supplied.results]
        try:
            return self.ours(position, values)
        except LeftOut as reason:
            return supplied._replace(why_no_case=str(reason))

    def ours(self, position: int, values: Values) -> Answer:
        """Compute a layer as a case, in the arithmetic of its format. Raises `LeftOut`."""
        found = self.layers.read(position, values)
        pick = next(iter(variants_of(self.layers.model.graph.profile).values()))
        arithmetic = pick(found.case, ops.operator(found.case.op).arithmetic(found.case))
        return Answer(found.results(ops.references(found.case, arithmetic)))

    def learn_shapes(self, position: int, values: Values) -> None:
        """Find the shapes of a layer's outputs, if `Layers.read` cannot take them from the file."""
        if self.layers.lacks_shapes(position, values):
            self.answer(position, values)

    def independent_of(self, backend: Source, answer: Answer, position: int, values: Values) -> Answer:
        """Keep the answer, unless the backend's own code gave it. Then ask another runtime."""
        if is_own_supplier(backend, answer.source):
            return self.supplied(position, values, but=answer.source)
        return answer

    def supplied(self, position: int, values: Values, *, but: str = "") -> Answer:
        """Ask one runtime after another for the layer's results, `but` for the one of this name."""
        graph, reasons = self.layers.model.graph, []
        node = graph.nodes[position]
        if unfit := [x for index in node.inputs + node.outputs if not (x := graph.tensors[index]).can_be_passed]:
            return Answer(None, "", why_not=f"opconform cannot pass its {unfit[0].dtype} tensors")
        model = self.layers.cut_out(position, values, as_defined=True)
        for supplier in (each for each in SUPPLIERS[graph.format] if each.name != but):
            reply = supplier.run(self.workers, graph.format, model, self.timeout)
            if reply.kind == "output" and len(reply.outputs) == len(node.results):
                return Answer(reply.outputs, supplier.name)
            reasons += [reply.message] if reply.message else []
        return Answer(None, "", why_not=next(iter(reasons), "none is installed")[:_LONGEST_REASON].rstrip(". \n"))
