"""Layers that are cut out of the model and run on a backend. One that is no case is compared with another runtime."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from opconform.core.case import Case, Tolerance
from opconform.core.result import FAILURES, Reply
from opconform.core.result.model import Comparison
from opconform.core.tensor import Array, Floats
from opconform.execute.executors import Workers
from opconform.formats.graph import GraphTensor, Reading
from opconform.judge.compare import compare
from opconform.judge.deviations import matching
from opconform.judge.expected import Expectations
from opconform.judge.standard import Standard
from opconform.model import coarse
from opconform.model.layers import Layer
from opconform.model.reference import OURS, Answer
from opconform.model.traced import TracedModel
from opconform.run.backends import BackendUnderTest


class Bound(NamedTuple):
    allowed: Floats  # for each element
    strays: float = 0  # the share of the elements that may be further off


def compare_alone(workers: Workers, traced: TracedModel, backend: BackendUnderTest, layer: Layer) -> Comparison:
    """Run a layer on a backend for each of its visits, and return the first failure, or else the first pass."""
    position, worker = layer.position, backend.worker(workers)
    if layer.why_not_judged:
        return Comparison(position, "unjudged", layer.why_not_judged)
    found = []
    for label, visit in layer.visits.items():
        reply = traced.run(worker, traced.trace.layers.cut_out(position, visit.operands, visit.results))
        if reply.kind != "output":
            return Comparison(position, status_without_output(reply), reply.message, visit.source)
        golden = Answer(visit.results, visit.source)
        wanted = traced.reference(workers).independent_of(backend.source, golden, position, visit.operands)
        if wanted.results is None:
            return Comparison(position, "unjudged", "no other runtime has it, so there is nothing to compare with")
        inputs = list(visit.operands.values())
        comparison = compare_outputs(traced, backend.tolerances, layer, inputs, reply.outputs, wanted.results)
        found.append(replace(comparison, against=wanted.source))
        if comparison.status in FAILURES:
            return replace(found[-1], message=f"{comparison.message}{f' ({label})' * bool(label)}")
    return next((each for each in found if each.status == "pass"), found[0])


def compare_node(workers: Workers, traced: TracedModel, backend: BackendUnderTest, layer: Layer) -> Comparison | None:
    """Hold a layer's own nodes to what its cases should give, and return the verdict unless they pass.

    A backend gets a case as opconform writes it, which may be another node than the model has, with another kernel.
    """
    layers = traced.trace.layers
    for visit in layer.visits.values():
        reading = layers.read(layer.position, visit.operands)
        reply = traced.run(backend.worker(workers), layers.cut_out(layer.position, visit.operands, visit.results))
        status: Literal["fail", "unsupported", "error", "crash", "timeout"] = "fail"
        if reply.kind != "output":
            status, wrong = status_without_output(reply), reply.message
        elif not (wrong := coarse.wrong_forms(reply.outputs, visit.results) or ""):
            wrong = mismatch(reading, reply.outputs, backend.standards(Expectations(with_slack(reading)))) or ""
        if wrong and status != "unsupported":
            if known := matching(backend.deviations, reading.case):
                return Comparison(layer.position, "unjudged", f"known deviation {known[0].name}", OURS)
            return Comparison(layer.position, status, f"as the model has it: {wrong}", OURS)
    return None


def with_slack(reading: Reading) -> Case:
    return replace(reading.case, tolerances=(Tolerance(lsb=reading.slack),)) if reading.slack else reading.case


def as_outputs(reading: Reading, results: Sequence[Array], held_to: Sequence[Standard]) -> list[Array]:
    """Arrange a node's results as its case's outputs. One that the node lacks is taken as expected."""
    outputs = [each.expected.values for each in held_to]
    for view, y in zip(reading.views, results, strict=True):
        outputs[view.position] = view.undone(y, outputs[view.position].shape)
    return outputs


def mismatch(reading: Reading, results: Sequence[Array], held_to: Sequence[Standard]) -> str | None:
    """Describe how a node's results miss the standard of its case, if they do."""
    pairs = zip(as_outputs(reading, results, held_to), held_to, strict=True)
    return next((found.message for y, each in pairs if (found := compare(y, each.expected, each.tolerance))), None)


def compare_outputs(
    traced: TracedModel,
    tolerances: Sequence[Tolerance],
    layer: Layer,
    inputs: Sequence[Array],
    actual: Sequence[Array],
    wanted: Sequence[Array],
    *,
    same_inputs: bool = True,
) -> Comparison:
    """Compare a layer's results coarsely. Without `same_inputs`, their floats came from inputs that differ a little."""
    position, doubt = layer.position, ""
    if wrong := coarse.wrong_forms(actual, wanted):
        return Comparison(position, "fail", wrong)
    if any(np.isnan(x).any() for x in inputs):
        return Comparison(position, "unjudged", "its input holds NaN, on which sound kernels differ")
    for place, (y, ours, theirs) in enumerate(zip(traced.tensors(layer.node.results), actual, wanted, strict=True)):
        found, is_state = bounds(traced, tolerances, layer, y, inputs, theirs), place >= len(layer.node.outputs)
        if same_inputs and theirs.dtype.kind == "f" and layer.node.behavior.moves_or_selects:
            found = [Bound(coarse.tolerated(theirs, y, tolerances) + np.finfo(theirs.dtype).tiny)]
        for allowed, strays in found:
            if error := coarse.gross_error(ours, theirs, allowed, strays):
                name = "its new state" if is_state else f"output {place}"
                return Comparison(position, "fail", f"{name} is not the reference's: {error}")
        if not is_state and coarse.is_constant(theirs) and not traced.file.is_fixed(layer.node):
            doubt = "on this input its output is one value throughout; give another with --input"
        elif not is_state and coarse.is_faint(ours, theirs, y, found[0].allowed):
            doubt = "on this input its output is so flat that a constant would pass"
    return Comparison(position, "unjudged" if doubt else "pass", doubt)


def bounds(
    traced: TracedModel,
    tolerances: Sequence[Tolerance],
    layer: Layer,
    y: GraphTensor,
    inputs: Sequence[Array],
    wanted: Array,
) -> list[Bound]:
    """Give a bound on an output's largest error, and if it is requantized, another on its usual error."""
    allowed = coarse.allowance(wanted, y, tolerances, hybrid=traced.is_hybrid(layer))
    if not coarse.is_quantized(wanted, y):
        return [Bound(np.asarray(allowed + coarse.for_cancellation(wanted, inputs)))]
    if traced.only_copies(layer, y):
        return [Bound(coarse.tolerated(wanted, y, tolerances))]
    return [
        Bound(allowed, coarse.STRAY_SHARE if layer.node.state else 0),
        Bound(coarse.usual_allowance(wanted, y, tolerances), coarse.unusual_share(wanted, y)),
    ]


def status_without_output(reply: Reply) -> Literal["unsupported", "error", "crash", "timeout"]:
    if reply.kind == "crash" or reply.kind == "timeout":
        return reply.kind
    return "unsupported" if reply.kind in ("unsupported", "refused") else "error"
