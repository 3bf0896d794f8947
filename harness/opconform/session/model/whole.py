"""The whole model on a backend, held to that backend's own chain: fusion and memory planning must change nothing."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from opconform.case import Case, Tolerance
from opconform.execute.lanes import Workers
from opconform.formats import Model
from opconform.judge.compare import compare, wrong_form
from opconform.judge.expected import Expected
from opconform.judge.tolerance import governing
from opconform.result import Reply
from opconform.result.model import Whole
from opconform.session.model.chain import ChainRun, Route
from opconform.session.model.drift import measure, top_classes
from opconform.session.subjects import Subject
from opconform.tensor import DTYPES, Array, Tensor

# Of a float output's largest magnitude. It is set, not derived: a runtime may fuse layers and add in another order.
FLOAT_SHARE = 2.0**-13


def run_whole(
    workers: Workers, route: Route, subject: Subject, chain: ChainRun, golden: ChainRun, *, excused: bool
) -> Whole:
    """`excused` says that a known deviation keeps the backend from running one of the layers."""
    graph, worker = route.model.graph, workers.of(subject.source, subject.timeout)
    runs = []
    for run in chain.runs:
        reply = worker.run_model(Model(route.model.content, [run[index] for index in graph.inputs]))
        if reply.kind != "output" and excused:
            return Whole("unjudged", f"{reply.message}, and one of its layers is known to fail")
        if reply.kind != "output":
            return _without_output(reply, comparable=not chain.bridged and not chain.broken)
        if len(reply.outputs) != len(graph.outputs):
            return Whole("error", f"it returned {len(reply.outputs)} outputs, and the model has {len(graph.outputs)}")
        runs.append(reply.outputs)
    whole = _judged(route, subject, chain, runs)
    if chain.broken or (chain.bridged and whole.status == "fail"):
        whole = Whole("unjudged", "its chain is not the backend's work alone, so the two need not agree")
    first = [outputs[0] for outputs in runs if outputs]
    if not first or graph.outputs[0] not in golden.runs[0]:
        return whole
    wanted = golden.values(graph.outputs[0])
    if any((a.dtype, a.shape) != (b.dtype, b.shape) for a, b in zip(first, wanted, strict=True)):
        return whole
    return replace(whole, drift=measure(graph.tensors[graph.outputs[0]], first, wanted), top_classes=top_classes(first))


def _without_output(reply: Reply, *, comparable: bool) -> Whole:
    """A runtime may find only as it runs that it lacks one of the layers that were bridged."""
    if reply.kind == "crash" or reply.kind == "timeout":
        return Whole(reply.kind, reply.message)
    refused = reply.kind in ("unsupported", "refused") or (reply.kind == "error" and not comparable)
    return Whole("unsupported" if refused else "error", reply.message)


def _judged(route: Route, subject: Subject, chain: ChainRun, runs: Sequence[Sequence[Array]]) -> Whole:
    exact = True
    for run, outputs in zip(chain.runs, runs, strict=True):
        for number, (index, actual) in enumerate(zip(route.model.graph.outputs, outputs, strict=True)):
            if index not in run:  # a constant
                continue
            if mismatch := _mismatch(subject, actual, run[index]):
                return Whole("fail", f"output {number} is not what its layers give one by one: {mismatch}")
            exact = exact and np.array_equal(actual, run[index])
    return Whole("pass", "equals its chain" if exact else "is within tolerance of its chain")


def _mismatch(subject: Subject, actual: Array, chained: Array) -> str | None:
    y = Tensor(chained.dtype.name, chained.shape)
    if y.dtype not in DTYPES:
        return wrong_form(actual, y) or (None if np.array_equal(actual, chained) else "the values differ")
    wide = replace(y, data=chained).wide
    usual = Tolerance(atol=FLOAT_SHARE * float(np.abs(wide[np.isfinite(wide)]).max(initial=0))) if y.is_float else None
    expected = Expected(Case("whole", "reshape", {}, (y,), y), wide, "chained")  # a copy, so no room of its own
    mismatch = compare(actual, expected, governing(y, subject.tolerances) or usual)
    return mismatch.message if mismatch else None
