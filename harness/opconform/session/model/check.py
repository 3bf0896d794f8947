"""What `opconform import` and `opconform check` do."""

import hashlib
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from opconform.execute.lanes import Lanes, Workers
from opconform.files import write_all
from opconform.judge.gate import with_problems
from opconform.result import Chain, LayerRecord, Link, ModelRecord, Run
from opconform.session.attempts import Progress
from opconform.session.model.chain import Route, Walk, golden_walk, walk
from opconform.session.model.drift import measure, top_classes
from opconform.session.model.layers import find_layers, records
from opconform.session.model.source import ModelFile, open_model, read_inputs
from opconform.session.model.specs import listing, spec_files
from opconform.session.model.trace import trace
from opconform.session.model.whole import run_whole
from opconform.session.plan import Plan
from opconform.session.run import Interrupted, Session
from opconform.session.subjects import Subject
from opconform.tensor import Array

LISTING = "layers.txt"


@dataclass(frozen=True)
class Request:
    model: Path
    inputs: Sequence[Path] = ()  # none is one generated input
    stress: bool = False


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
            if session.plan.specs:
                record = _with_chains(record, lanes, route, session.table.subjects, run)
        except KeyboardInterrupt:
            raise Interrupted(replace(session.so_far(), model=record)) from None
    return with_problems(replace(run, model=record, seconds=round(time.monotonic() - started, 2)))


def _prepare(
    lanes: Lanes, model: ModelFile, request: Request, timeout: float
) -> tuple[Route, ModelRecord, dict[str, bytes]]:
    origins, inputs = zip(*read_inputs(model, request.inputs), strict=True)
    traces = trace(lanes, model, inputs, timeout)
    layers = find_layers(model, traces)
    record = ModelRecord(str(model.path), origins, tuple(records(model, layers)))
    files = {LISTING: listing(record.layers).encode()}
    for layer in layers:
        files |= spec_files(layer, traces, stress=request.stress)
    return Route(model, layers, traces, timeout), record, files


def _with_chains(record: ModelRecord, lanes: Lanes, route: Route, subjects: Sequence[Subject], run: Run) -> ModelRecord:
    golden = lanes.call(golden_walk, route)
    chains = dict(lanes.map(_chain, ((route, golden, each, _skipped(record, run, each)) for each in subjects)))
    classes = top_classes(_first_output(route, golden))
    return replace(record, top_classes=classes, chains=tuple(chains[place] for place in sorted(chains)))


def _skipped(record: ModelRecord, run: Run, subject: Subject) -> dict[int, str]:
    positions = {layer.spec: layer.position for layer in record.layers}
    results = [result for result in run.results if result.backend == subject.source.name]
    firsts = {result.case.partition("/")[0]: result for result in reversed(results)}
    return {positions[spec]: result.status for spec, result in firsts.items() if result.elements is None}


def _chain(workers: Workers, task: tuple[Route, Walk, Subject, Mapping[int, str]]) -> Chain:
    route, golden, subject, skipped = task
    graph, own = route.model.graph, walk(workers, route, subject, skipped)
    links = tuple(
        Link(
            layer.record.position,
            measure(graph.tensors[index], own.values(index), golden.values(index)),
            own.bridged.get(layer.record.position, ""),
        )
        for layer in own.done[: len(golden.done)]
        for index in layer.operation.outputs[:1]
        if not layer.record.folded
    )
    ours, theirs = _first_output(route, own), _first_output(route, golden)
    return Chain(
        subject.source.name,
        links,
        drift=measure(graph.tensors[graph.outputs[0]], ours, theirs) if ours and theirs else None,
        top_classes=top_classes(ours),
        broken=own.broken or golden.broken,
        faults=tuple(dict.fromkeys(own.faults)),
        whole=run_whole(workers, route, subject, own, golden, excused="xfail" in skipped.values()),
    )


def _first_output(route: Route, state: Walk) -> list[Array]:
    """For each input of the model, if the chain got there."""
    return [run[index] for index in route.model.graph.outputs[:1] for run in state.runs if index in run]
