"""A backend's chain: the model's layers run on it one after another, each on the outputs of those before it.

A layer that the backend declines runs on the kernels that its runtime falls back to. Where neither gives an output, a
reference stands in. It works on the chain's values, so drift passes through.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from opconform.arithmetic import USUAL
from opconform.arithmetic.behaviours import Behaviour
from opconform.arithmetic.profiles import variants_of
from opconform.core.random import RandomGenerator
from opconform.core.result import Reply
from opconform.core.tensor import Array, Tensor
from opconform.execute.executors import Workers
from opconform.formats.graph import LeftOut, Reading
from opconform.judge.deviations import Deviation, matching
from opconform.judge.deviations.reading import deviation_files
from opconform.judge.expected import Expectations, Expected
from opconform.model import coarse
from opconform.model.alone import compare_outputs, status_without_output
from opconform.model.drift import Distance
from opconform.model.layers import Layer, case_id
from opconform.model.reference import OURS
from opconform.model.source import Values
from opconform.model.trace import GENERATED, Visit
from opconform.model.traced import TracedModel
from opconform.model.walk import Endless, Known, Walk
from opconform.ops.movement.reshape import identity
from opconform.run.backends import BackendUnderTest

Outputs = Sequence[Array]


@dataclass(frozen=True)
class Runner:
    """A backend, and how each layer fared when it ran alone on it."""

    backend: BackendUnderTest
    alone: Mapping[int, str]  # the status, by position

    def may_fuse(self, traced: TracedModel) -> bool:
        """Whether a whole model may round otherwise than its layers: its format says so, or the backend's profile."""
        any_case = identity("any", Tensor("float32", (1,), np.zeros(1, np.float32)))
        arithmetic = variants_of(self.backend.profile)[self.backend.variant](any_case, USUAL)
        return traced.graph.is_fused or Behaviour.VIA_FLOAT in arithmetic.behaviours


@dataclass
class ChainRun:
    """One chain, as far as it has come."""

    outputs: list[Known] = field(default_factory=list)  # of the model, for each frame
    distances: dict[int, Distance] = field(default_factory=dict)  # by position: of its first output from the golden
    bridged: dict[int, str] = field(default_factory=dict)  # by position: who computed a layer, if not the backend
    fell_back: set[int] = field(default_factory=set)
    stood_in: set[int] = field(default_factory=set)  # where the backend's runtime may round in another way
    made_up: set[int] = field(default_factory=set)  # where generated values stand in
    known_failures: set[str] = field(default_factory=set)  # how layers with a known deviation gave no output
    faults: dict[int, str] = field(default_factory=dict)
    broken: str = ""


def run_chain(workers: Workers, traced: TracedModel, runner: Runner, noise: RandomGenerator | None = None) -> ChainRun:
    """Run the layers in order. With `noise`, those that the whole model may round otherwise are moved."""
    chain = Chained(workers, traced, runner, noise)
    walk = Walk(traced.graph, chain.compute)
    try:
        for chain.frame, inputs in enumerate(traced.trace.inputs):
            chain.run.outputs.append(walk.run(inputs))
    except Endless as reason:
        chain.run.broken = str(reason)
    return chain.run


class Chained:
    """Computes the layers of one chain."""

    def __init__(
        self, workers: Workers, traced: TracedModel, runner: Runner, noise: RandomGenerator | None = None
    ) -> None:
        self._traced, self._runner, self._noise = traced, runner, noise
        self._worker, self._reference = runner.backend.worker(workers), traced.reference(workers)
        self._visits: Counter[int] = Counter()
        self.frame, self.run = 0, ChainRun()

    def compute(self, position: int, values: Values) -> Outputs | None:
        layer, traced = self._traced.layers[position], self._traced
        golden = traced.visit(position, self._visits[position], self.frame)
        self._visits[position] += 1
        if layer.record.folded:
            return self._reference.answer(position, values).results
        if golden and (traced.file.is_fixed(layer.node) or layer.node.behavior.random):
            return golden.results
        if (results := self.on_backend(layer, values, golden)) is None:
            results = self._stand_in(layer, values, golden)
        elif self._noise and self._runner.may_fuse(traced):
            results = self._moved(layer, results, self._noise, finely=True)
        if results and golden and layer.node.outputs and not self._noise:
            distance = self.run.distances.setdefault(position, Distance(traced.graph.tensors[layer.node.outputs[0]]))
            distance.add(results[0], golden.results[0])
        return results

    def on_backend(self, layer: Layer, values: Values, golden: Visit | None) -> Outputs | None:
        """Run the layer on the backend and note its faults. None means that a reference must stand in."""
        position, status = layer.position, self._runner.alone.get(layer.position, "pass")
        if status in ("error", "crash", "timeout") or not all(x.size for x in values.values()):
            return None
        reading = self._reading(layer, values)
        reply = self._reply(layer, values, reading, golden, falls_back=status == "unsupported")
        if reply.kind != "output":
            failure = status_without_output(reply)
            if status == "xfail" or self._is_known_to_deviate(reading, status):
                self.run.known_failures.add(failure)
            elif status != "fail" and (failure != "unsupported" or (status == "pass" and reading)):
                self.run.faults.setdefault(position, f"layer {position} gave no usable output: {reply.message}")
            return None
        if status == "unsupported":
            self.run.fell_back.add(position)
            self.run.bridged[position] = "its runtime falls back to other kernels"
        is_judged = status not in ("fail", "xfail") and not layer.why_not_judged and not self._noise
        error = self._gross_error(layer, values, reading, reply.outputs, golden) if is_judged else None
        if error and not self._is_known_to_deviate(reading, status):
            kernels = ", which its runtime gives to other kernels," if status == "unsupported" else ""
            self.run.faults.setdefault(position, f"layer {position}{kernels} is wrong on the chain's values: {error}")
        is_misshapen = golden and (reading or status == "fail") and self._is_misshapen(values, reply.outputs, golden)
        return None if is_misshapen or len(reply.outputs) != len(layer.node.results) else reply.outputs

    def _is_known_to_deviate(self, reading: Reading | None, status: str) -> bool:
        """Whether the kernels that ran the layer have a known deviation for these values."""
        deviations = self._fallback_deviations if status == "unsupported" else self._runner.backend.deviations
        return reading is not None and bool(matching(deviations, reading.case))

    @cached_property
    def _fallback_deviations(self) -> Sequence[Deviation]:
        path = self._worker.load().fallback_deviations
        return [each for file in deviation_files(path) for each in file.deviations] if path else ()

    @staticmethod
    def _is_misshapen(values: Values, outputs: Outputs, golden: Visit) -> bool:
        alike = all(x.shape == golden.operands[index].shape for index, x in values.items())
        return alike and coarse.wrong_forms(outputs, golden.results) is not None

    def _reading(self, layer: Layer, values: Values) -> Reading | None:
        if layer.record.spec:
            self._reference.learn_shapes(layer.position, values)
            with suppress(LeftOut):
                return self._traced.trace.layers.read(layer.position, values)
        return None

    def _reply(
        self, layer: Layer, values: Values, reading: Reading | None, golden: Visit | None, *, falls_back: bool
    ) -> Reply:
        """Run the layer's case, or else the node itself. In a format with fused forms, the node is the truer one."""
        traced = self._traced
        if reading and not falls_back and not (traced.graph.is_fused and traced.runs_on(self._worker)):
            (reply,) = self._worker.run([replace(reading.case, id=case_id(layer, ""))])
            fits = [(y.dtype.name, y.shape) for y in reply.outputs] == [
                (y.dtype, y.shape) for y in reading.case.outputs
            ]
            return replace(reply, outputs=tuple(reading.results(reply.outputs))) if fits else reply
        if not traced.runs_on(self._worker) or not all(x.can_be_passed for x in traced.tensors(layer.node.outputs)):
            return Reply("unsupported")
        model = traced.trace.layers.cut_out(layer.position, values, golden.results if golden else ())
        return traced.run(self._worker, model, falls_back=falls_back)

    def _gross_error(
        self, layer: Layer, values: Values, reading: Reading | None, outputs: Outputs, golden: Visit | None
    ) -> str | None:
        """Describe a gross error, if any. A layer that was right alone may be wrong here, or a second time."""
        backend, inputs = self._runner.backend, list(values.values())

        def against(actual: Outputs, wanted: Outputs) -> str | None:
            if not coarse.wrong_forms(actual, wanted) and all(map(coarse.is_near, actual, wanted)):
                return None
            found = compare_outputs(self._traced, backend.tolerances, layer, inputs, actual, wanted, same_inputs=False)
            return found.message if found.status == "fail" else None

        if golden and not against(outputs, golden.results):  # as is usual, and it spares running the reference
            return None
        if reading is None:
            answer = self._reference.answer(layer.position, values)
            answer = self._reference.independent_of(backend.source, answer, layer.position, values)
            return None if answer.results is None else against(outputs, answer.results)
        expected = [standard.expected for standard in backend.standards(Expectations(reading.case))]
        wanted = reading.results([each.values for each in expected])
        if not (error := against(outputs, wanted)) or coarse.wrong_forms(outputs, wanted):
            return error
        bounds = reading.results(list(map(_rounding_errors, expected)))
        return against(
            [
                np.where(coarse.errors(*pair) <= bound, pair[1], pair[0])
                for *pair, bound in zip(outputs, wanted, bounds, strict=True)
            ],
            wanted,
        )

    def _stand_in(self, layer: Layer, values: Values, golden: Visit | None) -> Outputs | None:
        position, results = layer.position, None
        source = golden.source if golden else ""
        if golden and (source == GENERATED or is_same(values, golden.operands)):
            results = golden.results
        else:
            results, source, _, why_not = self._reference.answer(position, values)
            if results is None and golden:
                self.run.broken = self.run.broken or f"it ends at layer {position}, which cannot run: {why_not}"
        if results is None or not all(y.size for y in results):
            return results
        self.run.bridged[position] = "the reference stands in" if source == OURS else f"from {source}"
        if source != GENERATED and all(
            self._traced.only_copies(layer, y) for y in self._traced.tensors(layer.node.results)
        ):
            return results
        (self.run.made_up if source == GENERATED else self.run.stood_in).add(position)
        return self._moved(layer, results, self._noise) if self._noise else results

    def _moved(self, layer: Layer, results: Outputs, noise: RandomGenerator, *, finely: bool = False) -> Outputs:
        pairs = zip(results, self._traced.tensors(layer.node.results), strict=True)
        if finely:
            return [y if self._traced.only_copies(layer, x) else coarse.with_fine_noise(y, x, noise) for y, x in pairs]
        return [coarse.with_noise(y, x, noise, hybrid=self._traced.is_hybrid(layer)) for y, x in pairs]


def is_same(values: Values, others: Values) -> bool:
    return all(x is others[index] or np.array_equal(x, others[index]) for index, x in values.items())


def _rounding_errors(expected: Expected) -> Array:
    """Give a float's derived bound, which is wide where terms cancel."""
    return expected.bound if expected.tensor.is_float else np.zeros(expected.wide.shape)
