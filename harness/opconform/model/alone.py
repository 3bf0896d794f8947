"""Layers that are no case: each is cut out, run on a backend, and compared with LiteRT's reference kernels."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from opconform.core.result import FAILURES, Reply
from opconform.core.result.model import Comparison
from opconform.core.tensor import Array, Floats
from opconform.execute.executors import Workers
from opconform.formats import Model
from opconform.formats.graph import GraphTensor
from opconform.model import coarse
from opconform.model.layers import Layer
from opconform.model.traced import TracedModel
from opconform.run.backends import BackendUnderTest

_REPEATS = 3  # of a layer with state, which starts at zero and would leave the recurrent weights unused


class Bound(NamedTuple):
    allowed: Floats  # for each element
    strays: float = 0  # the share of the elements that may be further off


def compare_alone(workers: Workers, traced: TracedModel, backend: BackendUnderTest, layer: Layer) -> Comparison:
    """Run a layer on a backend for each input, and return the first failure, or else the first pass."""
    position, worker = layer.record.position, backend.worker(workers)
    if not worker.load().takes_models:
        return Comparison(position, "unsupported", "the backend takes no .tflite models")
    if layer.inseparable:
        return Comparison(position, "unjudged", layer.inseparable)
    found = []
    for model, wanted in layer_models(workers, traced, layer):
        reply = worker.run_model(model)
        if reply.kind == "output":
            found.append(compare_outputs(traced, backend, layer, model.inputs, reply.outputs, wanted))
        else:
            found.append(Comparison(position, status_without_output(reply), reply.message))
        if found[-1].status in (*FAILURES, "unsupported"):
            return found[-1]
    return next((each for each in found if each.status == "pass"), found[0])


def compare_outputs(
    traced: TracedModel,
    backend: BackendUnderTest,
    layer: Layer,
    inputs: Sequence[Array],
    actual: Sequence[Array],
    wanted: Sequence[Array],
) -> Comparison:
    """Compare a layer's outputs coarsely. If it ran several times in a row, they are those of every run."""
    position, tensors = layer.record.position, traced.tensors(layer.node.outputs)
    doubt = ""
    if wrong := coarse.wrong_forms(actual, wanted):
        return Comparison(position, "fail", wrong)
    if any(np.isnan(x).any() for x in inputs):
        return Comparison(position, "unjudged", "its input holds NaN, on which sound kernels differ")
    for number, (ours, theirs) in enumerate(zip(actual, wanted, strict=True)):
        repeat, place = divmod(number, len(tensors))
        found = bounds(traced, backend, layer, tensors[place], inputs, theirs)
        for allowed, strays in found:
            if error := coarse.gross_error(ours, theirs, allowed, strays):
                when = f" in run {repeat + 1} on the same state" if repeat else ""
                return Comparison(position, "fail", f"output {place}{when} is not the reference's: {error}")
        if coarse.is_constant(theirs) and not layer.fixed:
            doubt = "on this input its output is one value throughout; give another with --input"
        elif coarse.is_faint(ours, theirs, tensors[place], found[0].allowed):
            doubt = "on this input its output is so flat that a constant would pass"
    return Comparison(position, "unjudged" if doubt else "pass", doubt)


def bounds(
    traced: TracedModel, backend: BackendUnderTest, layer: Layer, y: GraphTensor, inputs: Sequence[Array], wanted: Array
) -> list[Bound]:
    """Give a bound on an output's largest error, and if it is requantized, another on its usual error."""
    allowed = coarse.allowance(wanted, y, backend.tolerances, hybrid=traced.is_hybrid(layer))
    if not coarse.is_quantized(wanted, y):
        return [Bound(np.asarray(allowed + coarse.for_cancellation(wanted, inputs)))]
    if traced.only_copies(layer, y):
        return [Bound(coarse.tolerated(wanted, y, backend.tolerances))]
    return [
        Bound(allowed, coarse.STRAY_SHARE if traced.has_state(layer) else 0),
        Bound(coarse.usual_allowance(wanted, y, backend.tolerances), coarse.unusual_share(wanted, y)),
    ]


def status_without_output(reply: Reply) -> Literal["unsupported", "error", "crash", "timeout"]:
    if reply.kind == "crash" or reply.kind == "timeout":
        return reply.kind
    return "unsupported" if reply.kind in ("unsupported", "refused") else "error"


def layer_models(workers: Workers, traced: TracedModel, layer: Layer) -> Iterator[tuple[Model, Sequence[Array]]]:
    """Yield models of the layer, each with what the reference kernels give."""
    for trace in traced.traces:
        yield traced.cut_out(layer, trace), [trace[index] for index in layer.node.outputs]
        if traced.has_state(layer):
            repeated = traced.cut_out(layer, trace, _REPEATS)
            if (reply := traced.on_reference_kernels(workers, repeated)).kind == "output":
                yield repeated, reply.outputs
