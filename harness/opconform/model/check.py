"""What `opconform import` and `opconform check` do."""

import hashlib
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from opconform.core.result import Run
from opconform.core.result.model import LayerRecord, ModelRecord
from opconform.execute.executors import Executors
from opconform.files import write_all
from opconform.judge.gate import with_problems
from opconform.model.compare import with_chains
from opconform.model.layers import find_layers, records
from opconform.model.source import ModelFile, has_unknown_range, open_model, read_inputs
from opconform.model.specs import listing, spec_files
from opconform.model.trace import trace
from opconform.model.traced import TracedModel
from opconform.run.plan import Plan
from opconform.run.results import Progress
from opconform.run.session import Interrupted, Session

LISTING = "layers.txt"


@dataclass(frozen=True)
class Request:
    model: Path
    inputs: Sequence[Path] = ()  # with none, one input is generated
    stress: bool = False
    strict: bool = False


def import_model(request: Request, folder: Path, timeout: float, *, force: bool) -> Sequence[LayerRecord]:
    """Write the specs, if there are any, and return all layers."""
    model = open_model(request.model)
    with Executors(1) as executors:
        _, record, files = _prepare(executors, model, request, timeout)
    if any(layer.spec for layer in record.layers):
        write_all({folder / name: content for name, content in files.items()}, force=force)
    return record.layers


def check_model(request: Request, plan: Plan, beside: Path, progress: Progress) -> Run:
    """Run the model's layers alone, chained and whole on each backend.

    The specs stay in a folder within `beside`, named for its content, so that rerun commands go on working.
    """
    started, model = time.monotonic(), open_model(request.model)
    with Executors(plan.jobs) as executors:
        traced, record, files = _prepare(executors, model, request, plan.timeout)
        folder = beside / f"layers-{hashlib.sha256(b''.join(files.values())).hexdigest()[:8]}"
        write_all({folder / name: content for name, content in files.items()}, force=True)
        session = Session(replace(plan, specs=[folder / name for name in files if name.endswith(".yaml")]))
        try:
            if session.plan.specs:  # none would mean the built-in suite
                session.select(executors)
            session.start(executors, use_goldens=False)
            session.run_cases(executors, progress)
            run = session.conclude(executors)
            record = with_chains(record, executors, traced, session.table.backends, run)
        except KeyboardInterrupt:
            raise Interrupted(with_problems(replace(session.so_far(), model=record))) from None
    run = replace(run, model=record, warnings=(*run.warnings, *_warnings(request, traced, record)))
    return with_problems(replace(run, seconds=round(time.monotonic() - started, 2)))


def _warnings(request: Request, traced: TracedModel, record: ModelRecord) -> Iterator[str]:
    graph = traced.graph
    for index in graph.inputs:
        if not request.inputs and has_unknown_range(graph, index):
            name = graph.tensors[index].name
            yield f"input '{name}' was generated as 0 and 1 only, since its range is unknown; give one with --input"
    for layer in traced.layers:
        if any(np.isnan(trace[index]).any() for trace in traced.traces for index in layer.node.outputs):
            position = layer.record.position
            yield f"on this input, layer {position} rightly gives NaN, which tests little; give another with --input"
            break
    for chain in record.chains:
        if chain.whole and chain.whole.escapes:
            yield f"the whole model is not judged on backend {chain.backend}: {chain.whole.message}"


def _prepare(
    executors: Executors, model: ModelFile, request: Request, timeout: float
) -> tuple[TracedModel, ModelRecord, dict[str, bytes]]:
    """Trace the model and find its layers. Also return its record, and the content of each file to write."""
    origins, inputs = zip(*read_inputs(model, request.inputs), strict=True)
    traces = trace(executors, model, inputs, timeout)
    layers = find_layers(model, traces)
    record = ModelRecord(str(model.path), origins, tuple(records(model, layers)), strict=request.strict)
    files = {LISTING: listing(record.layers).encode()}
    for layer in layers:
        files |= spec_files(layer, traces, stress=request.stress)
    return TracedModel(model, layers, traces, timeout), record, files
