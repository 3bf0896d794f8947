"""Chains: a model's layers run one after another, each on the outputs of those before it.

The golden chain is opconform's reference. It also stands in where a backend gives no output. A layer that opconform
has no case for runs on LiteRT's reference kernels, in every chain and on that chain's values, so drift passes through.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from opconform import ops
from opconform.execute.lanes import Workers
from opconform.judge.compare import wrong_form
from opconform.session.model.layers import Layer
from opconform.session.model.source import ModelFile, Values
from opconform.session.model.trace import TRACER, run_alone
from opconform.session.subjects import Subject
from opconform.tensor import Array


@dataclass(frozen=True)
class Route:
    """What all chains of a model share."""

    model: ModelFile
    layers: Sequence[Layer]
    traces: Sequence[Values]
    timeout: float


@dataclass
class ChainRun:
    """One chain, as far as it has come."""

    runs: list[dict[int, Array]]  # for each input of the model
    done: list[Layer] = field(default_factory=list)
    bridged: dict[int, str] = field(default_factory=dict)  # by position
    faults: list[str] = field(default_factory=list)
    broken: str = ""

    def values(self, index: int) -> list[Array]:
        return [run[index] for run in self.runs]


class _Broken(Exception):
    """Nobody can compute a layer on the chain's values."""


def run_golden_chain(workers: Workers, route: Route) -> ChainRun:
    return run_chain(workers, route, None, {})


def run_chain(workers: Workers, route: Route, subject: Subject | None, skipped: Mapping[int, str]) -> ChainRun:
    """`skipped` has the status of each layer for which the backend gave no usable output when it ran alone."""
    state = ChainRun([{index: trace[index] for index in route.model.graph.inputs} for trace in route.traces])
    for layer in route.layers:
        position = layer.record.position
        try:
            if layer.case is None:
                _on_litert(workers, route, layer, state)
            else:
                if position in skipped:
                    state.bridged[position] = f"the reference stands in ({skipped[position]})"
                _on_backend(workers, None if position in skipped else subject, layer, state)
        except _Broken as reason:
            state.broken = f"it ends at layer {position}, which cannot run apart from the model: {reason}"
            break
        state.done.append(layer)
    return state


def _on_backend(workers: Workers, subject: Subject | None, layer: Layer, state: ChainRun) -> None:
    cases, position = [layer.fed(run) for run in state.runs], layer.record.position
    replies = workers.of(subject.source, subject.timeout).run(cases) if subject else [None] * len(cases)
    for run, case, reply in zip(state.runs, cases, replies, strict=True):
        output = None if reply is None else reply.output
        if reply and (output is None or wrong_form(output, case.output)):
            state.bridged[position] = "the reference stands in (it ran alone, but not in the chain)"
            why = reply.message if output is None else wrong_form(output, case.output)
            state.faults.append(f"layer {position} gave no usable output: {why}")
            output = None
        run[layer.operation.outputs[0]] = ops.reference(case) if output is None else output


def _on_litert(workers: Workers, route: Route, layer: Layer, state: ChainRun) -> None:
    """While its inputs are those of the trace, so are its outputs."""
    position, outputs = layer.record.position, layer.operation.outputs
    fed = [index for index in layer.operation.inputs if index in state.runs[0]]
    if not layer.record.folded:
        state.bridged[position] = f"{TRACER.name} stand in"
    for run, trace in zip(state.runs, route.traces, strict=True):
        if layer.record.folded or all(np.array_equal(run[index], trace[index]) for index in fed):
            run |= {index: trace[index] for index in outputs}
            continue
        reply = run_alone(workers, route.model, position, run, route.timeout)
        if [y.shape for y in reply.outputs] != [trace[index].shape for index in outputs]:
            raise _Broken(reply.message or "its output changes shape")
        run |= zip(outputs, reply.outputs, strict=True)
