"""How much of a coarse comparison's allowance sound runtimes use, over every layer of some models."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from opconform.execute.executors import Executors, Workers
from opconform.model import coarse
from opconform.model.alone import bounds
from opconform.model.check import prepare
from opconform.model.inputs import Given
from opconform.model.inputs.generated import generated
from opconform.model.layers import Layer
from opconform.model.source import open_model
from opconform.model.traced import TracedModel
from opconform.run.backends import BackendUnderTest, backends_of
from opconform.run.plan import Plan

BACKENDS = ("xnnpack", "tflite-optimized", "tflite-micro", "onert")
TIMEOUT = 60.0


def trace_model(path: Path, inputs: int) -> TracedModel:
    model = open_model(path)
    graph = model.graph
    samples = {i: [generated(graph, i, graph.tensors[i].shape, str(n)) for n in range(inputs)] for i in graph.inputs}
    with Executors(1) as executors:
        return prepare(executors, model, Given(samples, ["generated"] * inputs), TIMEOUT)[0]


def shares_used(
    workers: Workers, traced: TracedModel, layer: Layer, backend: BackendUnderTest
) -> Iterator[tuple[str, float]]:
    """For each result that the backend gives: its kind, and the share of each bound that it uses."""
    for visit in layer.visits.values():
        wanted = traced.reference(workers).supplied(layer.position, visit.operands).results or ()
        model = traced.trace.layers.cut_out(layer.position, visit.operands, visit.results)
        actual = traced.run(workers.of(backend.source, TIMEOUT), model).outputs
        for y, ours, theirs in zip(traced.tensors(layer.node.results), actual, wanted, strict=False):
            if not coarse.wrong_forms([ours], [theirs]):
                largest, *usual = bounds(traced, (), layer, y, model.inputs, theirs)
                errors = coarse.errors(ours, theirs)
                kind = ("hybrid" if traced.is_hybrid(layer) else theirs.dtype.name) + " with state" * bool(
                    layer.node.state
                )
                yield kind, float(np.max(errors / np.maximum(largest.allowed, 1e-300)))
                for allowed, strays in usual:
                    yield f"{kind}, unusual", float(np.mean(errors > allowed)) / strays


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", type=Path)
    parser.add_argument("--inputs", type=int, default=1, help="how many generated inputs each model gets")
    arguments, workers, backends = parser.parse_args(), Workers(), backends_of(Plan(backends=BACKENDS))
    worst: dict[tuple[str, str], tuple[float, str]] = {}
    for traced in (trace_model(path, arguments.inputs) for path in arguments.models):
        for layer in traced.layers:
            place = f"{traced.file.path}, layer {layer.record.position}, {layer.record.operator}"
            for backend in backends:
                for kind, share in shares_used(workers, traced, layer, backend):
                    key = kind, backend.name
                    worst[key] = max(worst.get(key, (0, place)), (share, place))
    workers.stop()
    for (kind, name), (share, place) in sorted(worst.items()):
        print(f"{kind:<28}{name:<18}{share:>8.1%}  {place}")


if __name__ == "__main__":
    main()
