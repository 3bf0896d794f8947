"""Layers that are no case: each is cut out, run on a backend, and compared with LiteRT's reference kernels."""

from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np

from opconform.execute.lanes import Workers
from opconform.formats import Model
from opconform.result import FAILURES, Reply
from opconform.result.model import Comparison
from opconform.session.model import coarse
from opconform.session.model.layers import Layer
from opconform.session.model.route import Route
from opconform.session.subjects import Subject
from opconform.tensor import Array

_REPEATS = 3  # of a layer with state, which starts at zero and would leave the recurrent weights unused


def compare_alone(workers: Workers, route: Route, subject: Subject, layer: Layer) -> Comparison:
    """The first failure over all inputs, or else the first pass."""
    position, worker = layer.record.position, workers.of(subject.source, subject.timeout)
    if not worker.load().takes_models:
        return Comparison(position, "unsupported", "the backend takes no .tflite models")
    if layer.inseparable:
        return Comparison(position, "unjudged", layer.inseparable)
    found = []
    for model, wanted in trials(workers, route, layer):
        reply = worker.run_model(model)
        if reply.kind == "output":
            found.append(compare_outputs(route, subject, layer, model.inputs, reply.outputs, wanted))
        else:
            found.append(Comparison(position, status_without_output(reply), reply.message))
        if found[-1].status in (*FAILURES, "unsupported"):
            return found[-1]
    return next((each for each in found if each.status == "pass"), found[0])


def compare_outputs(
    route: Route,
    subject: Subject,
    layer: Layer,
    inputs: Sequence[Array],
    actual: Sequence[Array],
    wanted: Sequence[Array],
) -> Comparison:
    position, tensors, faint = layer.record.position, route.tensors(layer.operation.outputs), []
    if wrong := coarse.wrong_forms(actual, wanted):
        return Comparison(position, "fail", wrong)
    if any(np.isnan(x).any() for x in inputs):
        return Comparison(position, "unjudged", "its input holds NaN, on which sound kernels differ")
    for number, (ours, theirs) in enumerate(zip(actual, wanted, strict=True)):
        repeat, place = divmod(number, len(tensors))
        allowed = coarse.allowance(theirs, tensors[place], subject.tolerances, hybrid=route.is_hybrid(layer))
        allowed = np.asarray(allowed + coarse.for_cancellation(theirs, inputs))
        strays = coarse.STRAY_SHARE if route.has_state(layer) and tensors[place].scales.size else 0
        if error := coarse.gross_error(ours, theirs, allowed, strays):
            step = f" in run {repeat + 1} on the same state" if repeat else ""
            return Comparison(position, "fail", f"output {place}{step} is not the reference's: {error}")
        faint.append(coarse.is_faint(ours, theirs, tensors[place], allowed))
    if any(faint):
        return Comparison(position, "unjudged", "on this input its output is so faint that zeros would pass")
    return Comparison(position, "pass")


def status_without_output(reply: Reply) -> Literal["unsupported", "error", "crash", "timeout"]:
    if reply.kind == "crash" or reply.kind == "timeout":
        return reply.kind
    return "unsupported" if reply.kind in ("unsupported", "refused") else "error"


def trials(workers: Workers, route: Route, layer: Layer) -> Iterator[tuple[Model, Sequence[Array]]]:
    """Models of the layer, each with what the reference kernels give."""
    for trace in route.traces:
        yield route.cut_out(layer, trace), [trace[index] for index in layer.operation.outputs]
        if route.has_state(layer):
            repeated = route.cut_out(layer, trace, _REPEATS)
            if (reply := route.on_reference_kernels(workers, repeated)).kind == "output":
                yield repeated, reply.outputs
