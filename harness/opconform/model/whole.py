"""The whole model on a backend, held to that backend's own chain: fusion and memory planning must change nothing.

Where a reference stood in for a layer of the chain, or where the runtime fuses layers, the two may round
apart. Then only a gross difference fails.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from opconform.core.case import Tolerance
from opconform.core.dtypes import INTEGERS
from opconform.core.random import RandomGenerator
from opconform.core.result import Reply
from opconform.core.result.model import Whole
from opconform.core.tensor import Array, Floats, Tensor
from opconform.execute.backend import ModelRequest
from opconform.execute.executors import Workers
from opconform.execute.worker import Worker
from opconform.formats import Model
from opconform.formats.graph import GraphTensor
from opconform.judge.compare import compare
from opconform.judge.expected import Expected
from opconform.judge.tolerance import governing
from opconform.model import coarse
from opconform.model.alone import status_without_output
from opconform.model.chain import ChainRun, Outputs, Runner, run_chain
from opconform.model.drift import output_drift, top_classes
from opconform.model.source import reading
from opconform.model.traced import TracedModel
from opconform.model.walk import Known
from opconform.ops.movement.reshape import identity
from opconform.run.backends import BackendUnderTest

# Of a float output's largest magnitude. It is set, not derived: a runtime may fuse layers and add in another order.
FLOAT_SHARE = 2.0**-13
_NOISY_CHAINS = 4


@dataclass(frozen=True)
class _Pair:
    """One output of the whole model, on one of its inputs, and what it should be."""

    run: int
    number: int  # among the model's outputs
    tensor: GraphTensor
    actual: Array
    wanted: Array


def run_whole(workers: Workers, traced: TracedModel, runner: Runner, chain: ChainRun) -> Whole:
    worker = runner.backend.worker(workers)
    if not traced.runs_on(worker):
        return Whole("unsupported", f"the backend takes no .{traced.graph.format} models")
    runs: list[Outputs] = []
    count = len(traced.graph.outputs)
    for frames, reply in _replies(worker, traced):
        if reply.kind != "output":
            return _without_output(reply, chain)
        if len(reply.outputs) != frames * count:
            return Whole("error", f"it returned {len(reply.outputs) / frames:g} outputs, and the model has {count}")
        runs += [reply.outputs[frame * count :][:count] for frame in range(frames)]
    whole = _judged(workers, traced, runner, chain, runs)
    if len(runs) < len(traced.trace.inputs) and whole.status == "pass":
        why = (
            "a custom operator may have state of its own"
            if _has_custom_layer(traced)
            else "the backend has no run_tflite_frames"
        )
        whole = Whole("unjudged", f"its first frame {whole.message}, but no later one ran, as {why}")
    return replace(whole, drift=output_drift(traced, runs), top_classes=top_classes(traced, runs))


def _replies(worker: Worker, traced: TracedModel) -> Iterator[tuple[int, Reply]]:
    """Run the model, and yield each reply with the number of its frames. With state, all are run by one call."""
    frames, function = [list(inputs) for inputs in traced.trace.inputs], f"run_{traced.graph.format}_frames"
    if traced.file.has_state and function in worker.load().functions and not _has_custom_layer(traced):
        yield len(frames), worker.run_model(ModelRequest(function, _content(traced, 0), frames))
        return
    for frame, inputs in enumerate(frames[: 1 if traced.file.has_state else None]):
        yield 1, traced.run(worker, Model(_content(traced, frame), inputs))


def _has_custom_layer(traced: TracedModel) -> bool:
    return any(node.behavior.custom for node in traced.graph.nodes)


def _content(traced: TracedModel, frame: int) -> bytes:
    """Give the model in the size of this frame."""
    graph = traced.graph
    shapes = {index: x.shape for index, x in zip(graph.inputs, traced.trace.inputs[frame], strict=True)}
    if all(shape == graph.tensors[index].shape for index, shape in shapes.items()):
        return graph.content
    for position in graph.subgraphs[0].positions:
        if visit := traced.visit(position, frame, frame):
            shapes |= {index: y.shape for index, y in zip(graph.nodes[position].outputs, visit.results, strict=False)}
    with reading(traced.file.path):
        return graph.with_shapes(shapes)


def _without_output(reply: Reply, chain: ChainRun) -> Whole:
    status = status_without_output(reply)
    if status == "unsupported":
        return Whole("refused", reply.message)
    if chain.made_up:
        return Whole("unjudged", f"{reply.message}, and no runtime runs layer {min(chain.made_up)}")
    if status in chain.known_failures:
        return Whole("unjudged", f"{reply.message}, and one of its layers is known to fail in that way")
    return Whole(status, reply.message)


def _judged(workers: Workers, traced: TracedModel, runner: Runner, chain: ChainRun, runs: Sequence[Outputs]) -> Whole:
    """Compare the whole model's outputs with the chain's, or with the golden run's if the chain broke."""
    if chain.made_up:
        return Whole("unjudged", f"layer {min(chain.made_up)} runs only within it, so there is nothing to compare with")
    pairs = list(_pairs(traced, runs, chain.outputs))
    if chain.stood_in and any(
        pair.actual.shape != pair.wanted.shape for pair in pairs
    ):  # a shape may follow a rounding
        chain = replace(chain, broken="its outputs have other shapes")
    if chain.broken:
        pairs = list(_pairs(traced, runs, traced.trace.outputs))
    source = "the golden run gives" if chain.broken else "its layers give one by one"
    is_random = any(layer.node.behavior.random for layer in traced.layers)
    is_coarse = bool(chain.broken or chain.stood_in or is_random)
    mismatches = [] if is_coarse else [_mismatch(traced, runner.backend, pair) for pair in pairs]
    allowances = []
    if is_coarse or (any(mismatches) and runner.may_fuse(traced)):
        allowances = [_allowance(traced, runner.backend, pair) for pair in pairs]
        if not (chain.broken or is_random) and any(map(_gross_mismatch, pairs, allowances)):
            allowances = _widened(workers, traced, runner, pairs, allowances)
        mismatches = [_gross_mismatch(a, b, is_random) for a, b in zip(pairs, allowances, strict=True)]
    for pair, mismatch in zip(pairs, mismatches, strict=True):
        if mismatch:
            when = f" in frame {pair.run + 1}" if traced.file.has_state else ""
            return Whole("fail", f"output {pair.number}{when} is not what {source}: {mismatch}")
    if is_random:
        return Whole("unjudged", "one of its layers is random")
    if len(pairs) < sum(map(len, runs)):
        return Whole("unjudged", "one of its outputs is empty, or is one that opconform cannot compute or compare")
    if pairs and all(coarse.is_constant(pair.wanted) for pair in pairs):
        return Whole("unjudged", "on this input its output is one value throughout; give another with --input")
    if not chain.broken and all(np.array_equal(pair.actual, pair.wanted) for pair in pairs):
        return Whole("pass", "gives the same output as the chained layers")
    if not allowances:
        return Whole("pass", "gives the output of the chained layers, within tolerance")
    faint = [
        coarse.is_faint(p.actual, p.wanted, p.tensor, allowed) for p, allowed in zip(pairs, allowances, strict=True)
    ]
    for number in range(len(traced.graph.outputs)):
        if all(is_faint for pair, is_faint in zip(pairs, faint, strict=True) if pair.number == number):
            return Whole("unjudged", f"rounding alone can move output {number} so far that a constant would pass")
    return Whole("pass", f"is near what {source}, in a coarse comparison")


def _pairs(traced: TracedModel, runs: Sequence[Outputs], wanted: Sequence[Known]) -> Iterator[_Pair]:
    tensors = traced.tensors(traced.graph.outputs)
    for run, (outputs, values) in enumerate(zip(runs, wanted, strict=False)):
        for number, (tensor, actual, right) in enumerate(zip(tensors, outputs, values, strict=True)):
            if right is not None and tensor.is_numeric and (right.size or actual.size):
                yield _Pair(run, number, tensor, actual, right)


def _widened(
    workers: Workers, traced: TracedModel, runner: Runner, pairs: list[_Pair], plain: list[Floats]
) -> list[Floats]:
    """Later layers magnify a rounding. Chains with noise show by how much, and twice that is allowed too."""
    noisy = [run_chain(workers, traced, runner, RandomGenerator(f"noisy chain {n}")) for n in range(_NOISY_CHAINS)]

    def spread(pair: _Pair) -> float:
        others = (each.outputs[pair.run][pair.number] for each in noisy if pair.run < len(each.outputs))
        moves = (coarse.errors(y, pair.wanted) for y in others if y is not None and y.shape == pair.wanted.shape)
        return max((float(move[np.isfinite(move)].max(initial=0)) for move in moves), default=0)

    return [np.asarray(allowed + 2 * spread(pair)) for pair, allowed in zip(pairs, plain, strict=True)]


def _allowance(traced: TracedModel, backend: BackendUnderTest, pair: _Pair) -> Floats:
    hybrid = any(map(traced.is_hybrid, traced.layers))
    return coarse.allowance(pair.wanted, pair.tensor, backend.tolerances, hybrid=hybrid)


def _gross_mismatch(pair: _Pair, allowed: Floats, is_random: bool = False) -> str | None:
    """Describe a gross error, if any. Of a random output, only the form and what is not finite can be wrong."""
    if (pair.actual.dtype, pair.actual.shape) != (pair.wanted.dtype, pair.wanted.shape):
        ours, theirs = (f"{y.dtype} {list(y.shape)}" for y in (pair.actual, pair.wanted))
        return f"it is {ours}, expected {theirs}"
    limit = np.full(allowed.shape, np.finfo(np.float64).max) if is_random else allowed
    return coarse.gross_error(pair.actual, pair.wanted, limit)


def _mismatch(traced: TracedModel, backend: BackendUnderTest, pair: _Pair) -> str | None:
    """Describe a mismatch, if any. A gross error counts too: one huge value widens the usual tolerance for all."""
    y = Tensor(pair.wanted.dtype.name, pair.wanted.shape)
    if y.dtype in INTEGERS or y.dtype == "float32":  # FLOAT_SHARE is less than a narrower float's rounding
        wide = replace(y, data=pair.wanted).wide
        largest = float(np.abs(wide[np.isfinite(wide)]).max(initial=0))
        usual = Tolerance(atol=FLOAT_SHARE * largest) if y.is_float else None
        expected = Expected(identity("whole", y), wide, "chained")
        if mismatch := compare(pair.actual, expected, governing(y, backend.tolerances) or usual):
            return mismatch.message
    return _gross_mismatch(pair, _allowance(traced, backend, pair))
