"""Chains: a model's layers run one after another, each on the outputs of those before it.

The golden chain is opconform's reference, with LiteRT's reference kernels for the layers that are no case. A backend's
chain has the backend, or else the kernels that its runtime falls back to. Where neither gives an output, a reference
stands in. It works on that chain's values, so drift passes through.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from opconform import ops
from opconform.core.random import RandomGenerator
from opconform.core.result import Reply
from opconform.core.tensor import Array
from opconform.execute.backend import FallbackModel
from opconform.execute.executors import Workers
from opconform.judge.expected import Expectations, Expected
from opconform.model import coarse
from opconform.model.alone import compare_outputs, status_without_output
from opconform.model.layers import Layer
from opconform.model.source import Values
from opconform.model.trace import TRACER
from opconform.model.traced import TracedModel
from opconform.run.backends import BackendUnderTest

Outputs = Sequence[Array]


@dataclass(frozen=True)
class Runner:
    """A backend, and how each layer fared when it ran alone on it."""

    backend: BackendUnderTest
    alone: Mapping[int, str]  # the status, by position


@dataclass
class ChainRun:
    """One chain, as far as it has come."""

    runs: list[dict[int, Array]]  # for each input of the model
    done: list[Layer] = field(default_factory=list)
    bridged: dict[int, str] = field(default_factory=dict)  # by position: who computed a layer, if not the backend
    fell_back: set[int] = field(default_factory=set)
    stood_in: set[int] = field(default_factory=set)  # where the backend's runtime may round in another way
    known_failures: set[str] = field(default_factory=set)  # how layers with a known deviation gave no output
    faults: list[str] = field(default_factory=list)
    broken: str = ""

    def values(self, index: int) -> list[Array]:
        return [run[index] for run in self.runs]


class _Broken(Exception):
    """Nobody can compute a layer on the chain's values."""


def run_golden_chain(workers: Workers, traced: TracedModel) -> ChainRun:
    return run_chain(workers, traced, None)


def run_chain(
    workers: Workers, traced: TracedModel, runner: Runner | None, noise: RandomGenerator | None = None
) -> ChainRun:
    """Run the layers in order on a backend, or with no `runner` on the references.

    With `noise`, what a reference computes is moved about as far as another rounding would move it.
    """
    state = ChainRun([{index: trace[index] for index in traced.graph.inputs} for trace in traced.traces])
    for layer in traced.layers:
        try:
            for run, trace in zip(state.runs, traced.traces, strict=True):
                layer_run = _LayerRun(workers, traced, layer, run, trace, state)
                run |= zip(layer.node.outputs, layer_run.outputs(runner, noise), strict=True)
        except _Broken as reason:
            position = layer.record.position
            state.broken = f"it ends at layer {position}, which cannot run apart from the model: {reason}"
            break
        state.done.append(layer)
    return state


@dataclass(frozen=True)
class _LayerRun:
    """One layer of a chain, on one input of the model."""

    workers: Workers
    traced: TracedModel
    layer: Layer
    run: dict[int, Array]
    trace: Values
    state: ChainRun

    @property
    def position(self) -> int:
        return self.layer.record.position

    @property
    def traced_outputs(self) -> Outputs:
        return [self.trace[index] for index in self.layer.node.outputs]

    def outputs(self, runner: Runner | None, noise: RandomGenerator | None) -> Outputs:
        if self.layer.fixed:
            return self.traced_outputs
        if self.layer.node.behavior.variable:
            return self._variables()
        if runner and not self.layer.inseparable and (outputs := self._on_backend(runner)) is not None:
            return outputs
        self.state.stood_in.add(self.position)
        self.state.bridged[self.position] = "the reference stands in" if self.layer.case else f"{TRACER.name} stand in"
        return self._with_noise(self._reference(), noise) if noise else self._reference()

    def _variables(self) -> Outputs:
        """Keep a variable under its handle. Until it is assigned to, it has the value of the trace."""
        self.state.bridged[self.position] = "opconform keeps the variable"
        match self.layer.node.behavior.variable, self.layer.node.inputs:
            case "assign", (handle, value) if value in self.run or value in self.layer.constants:
                self.run[handle] = {**self.run, **self.layer.constants}[value]
            case "read", (handle,) if np.size(self.run.get(handle, ())):
                return [self.run[handle]]
        return self.traced_outputs

    def _on_backend(self, runner: Runner) -> Outputs | None:
        """Run the layer on the backend and note its faults. None means that a reference must stand in."""
        status = runner.alone[self.position]
        if status in ("error", "crash", "timeout"):
            return None
        reply = self._reply(runner.backend, falls_back=status == "unsupported")
        if reply.kind != "output":
            failure = status_without_output(reply)
            if status == "xfail":
                self.state.known_failures.add(failure)
            elif status != "fail" and (status, failure) != ("unsupported", "unsupported"):
                self.state.faults.append(f"layer {self.position} gave no usable output: {reply.message}")
            return None
        outputs = self._without_state(reply.outputs)
        if status == "unsupported":
            self.state.fell_back.add(self.position)
            self.state.bridged[self.position] = "its runtime falls back to other kernels"
        if status not in ("fail", "xfail") and (error := self._gross_error(runner.backend, outputs)):
            kernels = ", which its runtime gives to other kernels," if status == "unsupported" else ""
            self.state.faults.append(f"layer {self.position}{kernels} is wrong on the chain's values: {error}")
        return None if coarse.wrong_forms(outputs, self.traced_outputs) else outputs

    def _without_state(self, outputs: Outputs) -> Outputs:
        """Drop the new state, which is an output of the layer's case but not of its node."""
        return outputs[: len(self.layer.node.outputs)] if self.layer.initial_state else outputs

    def _reply(self, backend: BackendUnderTest, *, falls_back: bool) -> Reply:
        worker = backend.worker(self.workers)
        if self.layer.case and not falls_back:
            return worker.run([self.layer.fed(self.run)])[0]
        if not worker.load().takes_models:
            return Reply("unsupported")
        model = self.traced.cut_out(self.layer, {**self.trace, **self.run})
        return worker.run_model(FallbackModel(*model) if falls_back else model)

    def _gross_error(self, backend: BackendUnderTest, outputs: Outputs) -> str | None:
        """Describe a gross error, if any. A layer that was right alone may be wrong here, or a second time."""
        inputs = [self.run[index] for index in self.layer.node.inputs if index in self.run]

        def against(wanted: Outputs) -> str | None:
            found = compare_outputs(self.traced, backend, self.layer, inputs, outputs, wanted)
            return found.message if found.status == "fail" else None

        if not against(self.traced_outputs):  # as is usual, and it spares running the reference
            return None
        if self.layer.case is None:
            return against(self._reference())
        case = self.layer.fed(self.run)
        expected = [standard.expected for standard in backend.standards(Expectations(case))]
        if not coarse.wrong_forms(outputs, self.traced_outputs):
            outputs = list(map(_without_rounding_errors, outputs, expected))
        return against(self._without_state([each.values for each in expected]))

    def _reference(self) -> Outputs:
        """Compute the layer with our reference if it is a case, and else with LiteRT's reference kernels."""
        if self.layer.case:
            return self._without_state(ops.references(self.layer.fed(self.run)))
        fed = [index for index in self.layer.node.inputs if index in self.run]
        if all(np.array_equal(self.run[index], self.trace[index], equal_nan=True) for index in fed):
            return self.traced_outputs
        reply = self.traced.on_reference_kernels(self.workers, self.traced.cut_out(self.layer, self.run))
        if [y.shape for y in reply.outputs] != [y.shape for y in self.traced_outputs]:
            raise _Broken(reply.message or "its output changes shape")
        return reply.outputs

    def _with_noise(self, outputs: Outputs, noise: RandomGenerator) -> Outputs:
        tensors, hybrid = self.traced.tensors(self.layer.node.outputs), self.traced.is_hybrid(self.layer)
        return [coarse.with_noise(y, tensor, noise, hybrid=hybrid) for y, tensor in zip(outputs, tensors, strict=True)]


def _without_rounding_errors(actual: Array, expected: Expected) -> Array:
    """Put the expected value where a float is within its derived bound, which is wide where terms cancel."""
    if not expected.tensor.is_float:
        return actual
    return np.where(coarse.errors(actual, expected.values) <= expected.bound, expected.values, actual)
