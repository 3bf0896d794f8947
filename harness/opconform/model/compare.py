"""Each backend's chain against the golden run: layer by layer, at the output, and as a whole model."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from opconform.core.result import Result, Run
from opconform.core.result.model import Chain, Comparison, Link, ModelRecord
from opconform.execute.executors import Executors, Workers
from opconform.model.alone import compare_alone, compare_node
from opconform.model.chain import Chained, ChainRun, Runner, run_chain
from opconform.model.drift import output_drift, top_classes
from opconform.model.effects import ranked
from opconform.model.layers import case_id
from opconform.model.traced import TracedModel
from opconform.model.whole import run_whole
from opconform.run.backends import BackendUnderTest


class Alone(NamedTuple):
    """How a layer's cases fared on the model's inputs."""

    status: str  # the first that is no pass
    differing: float  # the share of the values that the golden arithmetic would not accept


def with_chains(
    record: ModelRecord, executors: Executors, traced: TracedModel, backends: Sequence[BackendUnderTest], run: Run
) -> ModelRecord:
    """Run each backend's chain, and add them to the record."""
    tasks = ((traced, backend, fared(traced, run, backend.name)) for backend in backends)
    chains = dict(executors.map(_chain, tasks))
    return replace(record, chains=tuple(chains[place] for place in sorted(chains)))


def fared(traced: TracedModel, run: Run, backend: str) -> dict[int, Alone]:
    """Sum up the results of each layer that has a spec, by position. The cases of --stress are left aside."""
    results = {result.case: result for result in run.results if result.backend == backend}
    by_layer = {
        layer.position: [results[id] for label in layer.visits if (id := case_id(layer, label)) in results]
        for layer in traced.layers
    }
    return {position: _summed_up(found) for position, found in by_layer.items() if found}


def _summed_up(results: Sequence[Result]) -> Alone:
    status = next((each.status for each in results if each.status not in ("pass", "xpass")), "pass")
    return Alone(status, sum(each.differing or 0 for each in results) / sum(each.elements or 1 for each in results))


def _chain(workers: Workers, task: tuple[TracedModel, BackendUnderTest, Mapping[int, Alone]]) -> Chain:
    traced, backend, cases = task
    comparisons = tuple(_comparisons(workers, traced, backend, cases))
    alone = {position: each.status for position, each in cases.items()}
    runner = Runner(backend, alone | {each.position: each.status for each in comparisons})
    own, departing = run_chain(workers, traced, runner), Chained(workers, traced, runner)
    shares = {position: each.differing for position, each in cases.items() if each.differing}
    wrong = {position: shares.get(position, 1) for position, status in runner.alone.items() if status == "fail"}
    drift = output_drift(traced, own.outputs)
    return Chain(
        backend.name,
        links(own),
        drift=drift,
        top_classes=top_classes(traced, own.outputs),
        broken=own.broken,
        faults=tuple(own.faults.values()),
        whole=run_whole(workers, traced, runner, own),
        comparisons=comparisons,
        effects=ranked(
            workers,
            traced,
            lambda position, values, golden: departing.on_backend(traced.layers[position], values, golden),
            wrong,
            shares if drift and drift.differing else {},
        ),
    )


def _comparisons(
    workers: Workers, traced: TracedModel, backend: BackendUnderTest, cases: Mapping[int, Alone]
) -> Iterator[Comparison]:
    """Compare the layers that are no case. In a format with fused forms, also the nodes of those that are."""
    takes_nodes = traced.graph.is_fused and traced.runs_on(backend.worker(workers))
    for layer in (each for each in traced.layers if not each.record.folded):
        status = cases[layer.position].status if layer.position in cases else ""
        if not layer.record.spec or (takes_nodes and status == "unsupported"):
            yield compare_alone(workers, traced, backend, layer)
        elif takes_nodes and status == "pass" and (failure := compare_node(workers, traced, backend, layer)):
            yield failure


def links(chain: ChainRun) -> tuple[Link, ...]:
    return tuple(
        Link(position, distance.drift, chain.bridged.get(position, ""), position in chain.fell_back)
        for position, distance in sorted(chain.distances.items())
        if distance.elements
    )
