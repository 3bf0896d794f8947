"""What `opconform import` and `opconform check` do."""

import hashlib
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from opconform.execute.lanes import Lanes
from opconform.files import write_all
from opconform.judge.gate import with_problems
from opconform.result import Run
from opconform.result.model import LayerRecord, ModelRecord
from opconform.session.attempts import Progress
from opconform.session.model.compare import with_chains
from opconform.session.model.layers import find_layers, records
from opconform.session.model.route import Route
from opconform.session.model.source import ModelFile, has_unknown_range, open_model, read_inputs
from opconform.session.model.specs import listing, spec_files
from opconform.session.model.trace import trace
from opconform.session.plan import Plan
from opconform.session.run import Interrupted, Session

LISTING = "layers.txt"


@dataclass(frozen=True)
class Request:
    model: Path
    inputs: Sequence[Path] = ()  # none is one generated input
    stress: bool = False
    strict: bool = False


def import_model(request: Request, folder: Path, timeout: float, *, force: bool) -> Sequence[LayerRecord]:
    """Write the specs, if there are any, and return all layers."""
    model = open_model(request.model)
    with Lanes(1) as lanes:
        _, record, files = _prepare(lanes, model, request, timeout)
    if any(layer.spec for layer in record.layers):
        write_all({folder / name: content for name, content in files.items()}, force=force)
    return record.layers


def check_model(request: Request, plan: Plan, beside: Path, progress: Progress) -> Run:
    """The specs stay in a folder within `beside`, named for its content, so that rerun commands go on working."""
    started, model = time.monotonic(), open_model(request.model)
    with Lanes(plan.jobs) as lanes:
        route, record, files = _prepare(lanes, model, request, plan.timeout)
        folder = beside / f"layers-{hashlib.sha256(b''.join(files.values())).hexdigest()[:8]}"
        write_all({folder / name: content for name, content in files.items()}, force=True)
        session = Session(replace(plan, specs=[folder / name for name in files if name.endswith(".yaml")]))
        try:
            if session.plan.specs:  # none would mean the built-in suite
                session.select(lanes)
            session.start(lanes, use_goldens=False)
            session.run_cases(lanes, progress)
            run = session.conclude(lanes)
            record = with_chains(record, lanes, route, session.table.subjects, run)
        except KeyboardInterrupt:
            raise Interrupted(with_problems(replace(session.so_far(), model=record))) from None
    run = replace(run, model=record, warnings=(*run.warnings, *_warnings(request, route, record)))
    return with_problems(replace(run, seconds=round(time.monotonic() - started, 2)))


def _warnings(request: Request, route: Route, record: ModelRecord) -> Iterator[str]:
    graph = route.model.graph
    for index in graph.inputs:
        if not request.inputs and has_unknown_range(graph, index):
            name = graph.tensors[index].name
            yield f"input '{name}' was generated as 0 and 1 only, since its range is unknown; give one with --input"
    for layer in route.layers:
        if any(np.isnan(trace[index]).any() for trace in route.traces for index in layer.operation.outputs):
            position = layer.record.position
            yield f"on this input, layer {position} rightly gives NaN, which tests little; give another with --input"
            break
    for chain in record.chains:
        if chain.whole and chain.whole.escapes:
            yield f"the whole model is not judged on backend {chain.backend}: {chain.whole.message}"


def _prepare(
    lanes: Lanes, model: ModelFile, request: Request, timeout: float
) -> tuple[Route, ModelRecord, dict[str, bytes]]:
    origins, inputs = zip(*read_inputs(model, request.inputs), strict=True)
    traces = trace(lanes, model, inputs, timeout)
    layers = find_layers(model, traces)
    record = ModelRecord(str(model.path), origins, tuple(records(model, layers)), strict=request.strict)
    files = {LISTING: listing(record.layers).encode()}
    for layer in layers:
        files |= spec_files(layer, traces, stress=request.stress)
    return Route(model, layers, traces, timeout), record, files
