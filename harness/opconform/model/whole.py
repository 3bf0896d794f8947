"""The whole model on a backend, held to that backend's own chain: fusion and memory planning must change nothing.

Where a reference stood in for a layer of the chain, the two may round apart, and only a gross difference fails.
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
from opconform.execute.executors import Workers
from opconform.formats import Model
from opconform.formats.graph import GraphTensor
from opconform.judge.compare import compare
from opconform.judge.expected import Expected
from opconform.judge.tolerance import governing
from opconform.model import coarse
from opconform.model.alone import status_without_output
from opconform.model.chain import ChainRun, Outputs, Runner, run_chain
from opconform.model.drift import measure, top_classes
from opconform.model.source import Values
from opconform.model.trace import TRACER
from opconform.model.traced import TracedModel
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


def run_whole(workers: Workers, traced: TracedModel, runner: Runner, chain: ChainRun, golden: ChainRun) -> Whole:
    graph, worker = traced.graph, runner.backend.worker(workers)
    if not worker.load().takes_models:
        return Whole("unsupported", "the backend takes no whole models")
    runs = []
    for run in chain.runs:
        reply = worker.run_model(Model(traced.graph.content, [run[index] for index in graph.inputs]))
        if reply.kind != "output":
            return _without_output(reply, chain)
        if len(reply.outputs) != len(graph.outputs):
            return Whole("error", f"it returned {len(reply.outputs)} outputs, and the model has {len(graph.outputs)}")
        runs.append(reply.outputs)
    whole = _judged(workers, traced, runner, chain, runs)
    first = [outputs[0] for outputs in runs if outputs]
    if not first or graph.outputs[0] not in golden.runs[0]:
        return whole
    if coarse.wrong_forms(first, wanted := golden.values(graph.outputs[0])):
        return whole
    return replace(whole, drift=measure(graph.tensors[graph.outputs[0]], first, wanted), top_classes=top_classes(first))


def _without_output(reply: Reply, chain: ChainRun) -> Whole:
    status = status_without_output(reply)
    if status in chain.known_failures:
        return Whole("unjudged", f"{reply.message}, and one of its layers is known to fail in that way")
    return Whole("refused" if status == "unsupported" else status, reply.message)


def _judged(workers: Workers, traced: TracedModel, runner: Runner, chain: ChainRun, runs: Sequence[Outputs]) -> Whole:
    """Compare the whole model's outputs with the chain's, or with LiteRT's reference kernels if the chain broke."""
    pairs = list(_pairs(traced, runs, traced.traces if chain.broken else chain.runs))
    source = f"{TRACER.name} give" if chain.broken else "its layers give one by one"
    is_random = any(layer.node.behavior.random for layer in traced.layers)
    if chain.broken or chain.stood_in:
        allowances = _allowances(workers, traced, runner, chain, pairs)
        mismatches = [_gross_mismatch(a, b, is_random) for a, b in zip(pairs, allowances, strict=True)]
    else:
        allowances, mismatches = [], [_mismatch(traced, runner.backend, pair) for pair in pairs]
    for pair, mismatch in zip(pairs, mismatches, strict=True):
        if mismatch:
            return Whole("fail", f"output {pair.number} is not what {source}: {mismatch}")
    if is_random:
        return Whole("unjudged", "one of its layers is random")
    if len(pairs) < sum(map(len, runs)):
        return Whole("unjudged", "one of its outputs is empty, or of a type that opconform cannot compare")
    if pairs and all(coarse.is_constant(pair.wanted) for pair in pairs):
        return Whole("unjudged", "on this input its output is one value throughout; give another with --input")
    if not chain.broken and all(np.array_equal(pair.actual, pair.wanted) for pair in pairs):
        return Whole("pass", "equals its chain")
    if not allowances:
        return Whole("pass", "is within tolerance of its chain")
    for pair, allowed in zip(pairs, allowances, strict=True):
        if coarse.is_faint(pair.actual, pair.wanted, pair.tensor, allowed):
            return Whole("unjudged", f"rounding alone can move output {pair.number} so far that a constant would pass")
    return Whole("pass", f"is near what {source}, in a coarse comparison")


def _pairs(traced: TracedModel, runs: Sequence[Outputs], wanted: Sequence[Values]) -> Iterator[_Pair]:
    graph = traced.graph
    for run, (outputs, values) in enumerate(zip(runs, wanted, strict=True)):
        for number, (index, actual) in enumerate(zip(graph.outputs, outputs, strict=True)):
            tensor = graph.tensors[index]
            right = values.get(index, tensor.data)
            if right is not None and tensor.is_numeric and (right.size or actual.size):
                yield _Pair(run, number, tensor, actual, right)


def _allowances(
    workers: Workers, traced: TracedModel, runner: Runner, chain: ChainRun, pairs: list[_Pair]
) -> list[Floats]:
    """Work out how far each output may be off.

    Later layers magnify a rounding. Chains with noise in the stand-ins show by how much, and twice that is added.
    """
    plain = [_allowance(traced, runner.backend, pair) for pair in pairs]
    if chain.broken or not any(_gross_mismatch(pair, allowed) for pair, allowed in zip(pairs, plain, strict=True)):
        return plain
    noisy = [run_chain(workers, traced, runner, RandomGenerator(f"noisy chain {n}")) for n in range(_NOISY_CHAINS)]

    def spread(pair: _Pair) -> float:
        index = traced.graph.outputs[pair.number]
        moves = (coarse.errors(each.runs[pair.run].get(index, pair.wanted), pair.wanted) for each in noisy)
        return max(float(move[np.isfinite(move)].max(initial=0)) for move in moves)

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
