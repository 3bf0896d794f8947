"""The golden run of a model: each layer by its reference, on the outputs of those before it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

import numpy as np

from opconform.core.tensor import Array, Shape
from opconform.execute.executors import Workers
from opconform.model.inputs import Given
from opconform.model.inputs.generated import generated, noise
from opconform.model.inputs.shapes import candidates, in_words
from opconform.model.reference import Layers, Reference
from opconform.model.source import ModelFile, Values
from opconform.model.walk import Endless, Known, Walk
from opconform.text import counted

GENERATED = "generated values"
ASIDE = -1  # in place of a frame: in a subgraph that the model did not enter
MAX_HELD_BYTES = 2**31  # of the activations of all inputs
MAX_OUTPUT_ELEMENTS = 2**26  # of one layer: comparing them takes several copies in float64
_LEAST_FRAMES, _MOST_FRAMES = 3, 128  # that fill a model's state


@dataclass(frozen=True, eq=False)
class Visit:
    """One run of a layer."""

    frame: int  # the number of the model's input
    operands: Values  # but for the file's constants
    results: Sequence[Array]
    source: str  # who computed them


@dataclass
class Trace:
    layers: Layers
    inputs: list[Sequence[Array]] = field(default_factory=list)  # for each frame
    outputs: list[Known] = field(default_factory=list)
    visits: dict[int, list[Visit]] = field(default_factory=lambda: defaultdict(list))  # by position
    why_no_case: dict[int, str] = field(default_factory=dict)
    why_not_run: dict[int, str] = field(default_factory=dict)
    stuck: list[int] = field(default_factory=list)  # the layers at which the model's run ends, for want of a shape
    notes: list[str] = field(default_factory=list)
    fills_state: bool = True


def trace(workers: Workers, task: tuple[ModelFile, Given, float]) -> Trace:
    """Run the model on the given inputs and on generated ones, in the first size at which it runs."""
    model, given, timeout = task
    failures = []
    for shapes, are_picked in candidates(model, given):
        try:
            found = _Tracer(Reference(Layers(model), workers, timeout), given, shapes).run()
        except Endless as reason:
            raise model.error(f"{reason}; give an input on which they end sooner") from None
        misfits = [position for position in found.stuck if not model.graph.nodes[position].behavior.custom]
        misfits = misfits or _emptied(found)
        if not misfits or not any(model.graph.tensors[index].is_open for index in model.graph.inputs):
            picked = {index: shape for index, shape in shapes.items() if index in are_picked}
            found.notes[:0] = [f"Open sizes: {in_words(model, picked)}; --shape sets others."] if picked else []
            return found
        node, why = model.graph.nodes[misfits[0]], found.why_not_run.get(misfits[0], "its output is empty")
        failures.append(f"with {in_words(model, shapes)}, layer {misfits[0]}, {node.operator}, cannot run: {why}")
    if not failures:
        raise model.error("its inputs would have more than the limit of 2^27 values; give smaller ones with --shape")
    others = f"; nor did {counted(len(failures) - 1, 'other size')} run" if failures[1:] else ""
    raise model.error(f"{failures[0]}{others}; give the sizes that the model is made for with --shape")


def _emptied(found: Trace) -> list[int]:
    """If no output of the model has elements, find the layers whose own has none, as when a window does not fit."""
    if any(y is None or y.size for outputs in found.outputs for y in outputs):
        return []
    return [position for position, visits in found.visits.items() if not all(y.size for y in visits[0].results)]


class _Tracer:
    def __init__(self, reference: Reference, given: Given, shapes: Mapping[int, Shape]) -> None:
        self._reference, self._given, self._shapes = reference, given, shapes
        self._model, self._trace = reference.layers.model, Trace(reference.layers)
        self._walk = Walk(self._model.graph, self._compute)
        self._frame = self._held_bytes = 0

    def run(self) -> Trace:
        graph, found = self._model.graph, self._trace
        for frame in self._frames():
            self._frame = frame
            inputs = [self._input(place, index) for place, index in enumerate(graph.inputs)]
            found.inputs.append(inputs)
            found.outputs.append(self._walk.run(inputs))
        self._frame = ASIDE
        with suppress(Endless):
            self._walk.explore(lambda index: self._generated(index, graph.tensors[index].shape, index))
        return found

    def _frames(self) -> Iterator[int]:
        """Count the given frames, and then as many as it takes until one reaches no further part of the state."""
        first: dict[int | str, Array] = {}
        reached: dict[int | str, Array] = {}
        for frame in count():
            yield frame
            before = sum(map(np.count_nonzero, reached.values()))
            for key, x in self._walk.state.items():
                if first.setdefault(key, x).shape == x.shape:
                    reached[key] = reached.get(key, False) | (x != first[key])
            is_full = frame + 1 >= _LEAST_FRAMES and sum(map(np.count_nonzero, reached.values())) == before
            is_full = is_full or not self._model.has_state or frame + 1 >= _MOST_FRAMES or bool(self._trace.stuck)
            if frame + 1 >= self._given.count and (is_full or not self._given.may_go_on):
                self._trace.fills_state = is_full
                return

    def _input(self, place: int, index: int) -> Array:
        graph, samples = self._model.graph, self._given.samples.get(index, ())
        if self._frame < len(samples):
            return samples[self._frame]
        open_lengths = (self._shapes[each][axis] for each in graph.inputs for axis in graph.tensors[each].open_axes)
        seed = f"{place} frame {self._frame}" if self._frame else str(place)
        return generated(graph, index, self._shapes[index], seed, max(open_lengths, default=1))

    def _generated(self, index: int, shape: Shape, seed: int) -> Array | None:
        return (
            generated(self._model.graph, index, shape, str(seed))
            if self._model.graph.tensors[index].is_numeric
            else None
        )

    def _compute(self, position: int, values: Values) -> Known | None:
        answer, found = self._reference.answer(position, values), self._trace
        if answer.why_no_case:
            found.why_no_case.setdefault(position, answer.why_no_case)
        results, source = answer.results, answer.source
        if results is None:
            found.why_not_run.setdefault(position, answer.why_not)
            results, source = self._invented(position, values), GENERATED
        if results is None:
            found.stuck += [position] if self._frame != ASIDE else []
            return None
        self._require_declared_shapes(position, values, results)
        self._hold(position, Visit(self._frame, values, results, source))
        return results

    def _invented(self, position: int, values: Values) -> list[Array] | None:
        """Generate a layer's outputs, so that the later layers can be checked. None if their shapes are unknown."""
        graph = self._model.graph
        node = graph.nodes[position]
        outputs = [graph.tensors[index] for index in node.outputs]
        is_resized = any(x.shape != graph.tensors[i].shape for i, x in values.items() if graph.tensors[i].is_open)
        if not all(y.is_numeric for y in outputs) or not (graph.states_shapes or node.behavior.custom):
            return None
        if not node.behavior.custom and (is_resized or any(any(y.open_axes) for y in outputs)):
            return None
        like = next((x.shape for x in values.values()), ())  # the best guess for what the file does not say
        shapes = [_filled(y.shape, y.open_axes, like) if y.has_rank else like for y in outputs]
        made = [noise(y, shape, f"{position} {self._frame} {y.name}") for y, shape in zip(outputs, shapes, strict=True)]
        return [*made, *(values[index] for index in node.state)]

    def _require_declared_shapes(self, position: int, values: Values, results: Sequence[Array]) -> None:
        graph = self._model.graph
        if not graph.states_shapes or any(x.shape != graph.tensors[index].shape for index, x in values.items()):
            return
        is_plain = graph.subgraph_of(position) == 0 and self._model.constants.issuperset(
            index for index, x in values.items() if x.dtype in (np.int32, np.int64) and index not in graph.inputs
        )
        for index, y in zip(graph.nodes[position].outputs, results, strict=False):
            if is_plain and (x := graph.tensors[index]).shape not in ((), y.shape) and y.size and not x.open_axes:
                found = f"tensor {index} is declared as {list(x.shape)}, and its layer gives {list(y.shape)}"
                raise self._model.error(f"the model is damaged: {found}; copy or export it again")

    def _hold(self, position: int, visit: Visit) -> None:
        visits, elements = self._trace.visits[position], sum(y.size for y in visit.results)
        if elements > MAX_OUTPUT_ELEMENTS and not self._model.is_folded(self._model.graph.nodes[position]):
            found = f"layer {position} gives {elements:,} values, more than the limit of {MAX_OUTPUT_ELEMENTS:,}"
            raise self._model.error(f"{found}; give a smaller --input or --shape")
        if not visits or visits[-1].results is not visit.results:  # a constant is held once
            self._held_bytes += sum(y.nbytes for y in visit.results)
        if self._held_bytes > MAX_HELD_BYTES:
            raise self._model.error("its activations are more than the limit of 2 GiB; give fewer or smaller inputs")
        visits.append(visit)


def _filled(shape: Shape, open_axes: Sequence[int], like: Shape) -> Shape:
    return tuple(like[axis] if axis in open_axes and axis < len(like) else n for axis, n in enumerate(shape))
