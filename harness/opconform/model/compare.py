"""Each backend's chain against the golden one: layer by layer, at the output, and as a whole model."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from opconform.core.result import Run
from opconform.core.result.model import Chain, Link, ModelRecord
from opconform.core.tensor import Array
from opconform.execute.executors import Executors, Workers
from opconform.model.alone import compare_alone
from opconform.model.chain import ChainRun, Runner, run_chain, run_golden_chain
from opconform.model.drift import measure, top_classes
from opconform.model.traced import TracedModel
from opconform.model.whole import run_whole
from opconform.run.backends import BackendUnderTest


def with_chains(
    record: ModelRecord, executors: Executors, traced: TracedModel, backends: Sequence[BackendUnderTest], run: Run
) -> ModelRecord:
    """Run the golden chain and each backend's, and add them to the record."""
    golden = executors.call(run_golden_chain, traced)
    chains = dict(executors.map(_chain, ((traced, golden, each, _statuses(record, run, each)) for each in backends)))
    classes = top_classes(_first_output(traced, golden))
    return replace(record, top_classes=classes, chains=tuple(chains[place] for place in sorted(chains)))


def _statuses(record: ModelRecord, run: Run, backend: BackendUnderTest) -> dict[int, str]:
    """How each layer that has a spec fared on the model's inputs: the first status that is no pass, by position."""
    positions = {layer.spec: layer.position for layer in record.layers}
    by_layer: dict[int, list[str]] = {}
    for result in (result for result in run.results if result.backend == backend.name):
        by_layer.setdefault(positions[result.case.partition("/")[0]], []).append(result.status)
    runs = len(record.inputs)  # the cases of --stress come after these
    return {
        position: next((status for status in statuses[:runs] if status not in ("pass", "xpass")), "pass")
        for position, statuses in by_layer.items()
    }


def _chain(workers: Workers, task: tuple[TracedModel, ChainRun, BackendUnderTest, Mapping[int, str]]) -> Chain:
    traced, golden, backend, statuses = task
    left_out = (layer for layer in traced.layers if not layer.case and not layer.record.folded)
    comparisons = tuple(compare_alone(workers, traced, backend, layer) for layer in left_out)
    runner = Runner(backend, {**statuses, **{each.position: each.status for each in comparisons}})
    graph, own = traced.graph, run_chain(workers, traced, runner)
    ours, theirs = _first_output(traced, own), _first_output(traced, golden)
    return Chain(
        backend.name,
        tuple(_links(traced, own, golden)),
        drift=measure(graph.tensors[graph.outputs[0]], ours, theirs) if ours and theirs else None,
        top_classes=top_classes(ours),
        broken=own.broken or golden.broken,
        faults=tuple(dict.fromkeys(own.faults)),
        whole=run_whole(workers, traced, runner, own, golden),
        comparisons=comparisons,
    )


def _links(traced: TracedModel, own: ChainRun, golden: ChainRun) -> Iterator[Link]:
    """Measure the drift of each layer's first output, as far as both chains came."""
    for layer in own.done[: len(golden.done)]:
        if layer.record.folded or not layer.node.outputs:
            continue
        position, index = layer.record.position, layer.node.outputs[0]
        if (tensor := traced.graph.tensors[index]).is_numeric:
            drift = measure(tensor, own.values(index), golden.values(index))
            yield Link(position, drift, own.bridged.get(position, ""), position in own.fell_back)


def _first_output(traced: TracedModel, state: ChainRun) -> list[Array]:
    """Collect the model's first output for each of its inputs, if the chain got there."""
    return [run[index] for index in traced.graph.outputs[:1] for run in state.runs if index in run]
