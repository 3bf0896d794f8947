"""Each backend's chain against the golden one: layer by layer, at the output, and as a whole model."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from opconform.execute.lanes import Lanes, Workers
from opconform.result import Run
from opconform.result.model import Chain, Link, ModelRecord
from opconform.session.model.chain import ChainRun, Route, run_chain, run_golden_chain
from opconform.session.model.drift import measure, top_classes
from opconform.session.model.whole import run_whole
from opconform.session.subjects import Subject
from opconform.tensor import Array


def with_chains(record: ModelRecord, lanes: Lanes, route: Route, subjects: Sequence[Subject], run: Run) -> ModelRecord:
    golden = lanes.call(run_golden_chain, route)
    chains = dict(lanes.map(_chain, ((route, golden, each, _skipped(record, run, each)) for each in subjects)))
    classes = top_classes(_first_output(route, golden))
    return replace(record, top_classes=classes, chains=tuple(chains[place] for place in sorted(chains)))


def _skipped(record: ModelRecord, run: Run, subject: Subject) -> dict[int, str]:
    positions = {layer.spec: layer.position for layer in record.layers}
    results = [result for result in run.results if result.backend == subject.source.name]
    firsts = {result.case.partition("/")[0]: result for result in reversed(results)}
    return {positions[spec]: result.status for spec, result in firsts.items() if result.elements is None}


def _chain(workers: Workers, task: tuple[Route, ChainRun, Subject, Mapping[int, str]]) -> Chain:
    route, golden, subject, skipped = task
    graph, own = route.model.graph, run_chain(workers, route, subject, skipped)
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


def _first_output(route: Route, state: ChainRun) -> list[Array]:
    """For each input of the model, if the chain got there."""
    return [run[index] for index in route.model.graph.outputs[:1] for run in state.runs if index in run]
