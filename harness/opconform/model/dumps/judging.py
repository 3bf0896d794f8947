"""From a folder of dumps to the profile that fits them, the cases that they make, and the device's chain."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from opconform.arithmetic.profiles import pinned, profiles, variants_of
from opconform.core.case import Tolerance
from opconform.core.result.coverage import layers_in_words
from opconform.core.result.model import Chain, Comparison, Link
from opconform.core.tensor import Array
from opconform.execute.executors import Workers
from opconform.model.drift import Distance, output_drift, top_classes
from opconform.model.dumps.device import NO_DUMP, Device, DeviceRun, Dumps, Step
from opconform.model.dumps.reading import Slot, read_dump
from opconform.model.effects import ranked
from opconform.model.layers import Layer, labelled
from opconform.model.trace import ASIDE, Visit
from opconform.model.traced import TracedModel

DEVICE = "device"
_LIKELIEST = {"tflite": "tflite-micro", "onnx": "onnxruntime"}  # of several profiles that fit


@dataclass(frozen=True)
class Task:
    traced: TracedModel
    files: Mapping[int, Path]  # by the index of the tensor
    given: Sequence[int]  # the inputs that --input gives
    profile: str
    tolerances: Sequence[Tolerance]


@dataclass(frozen=True)
class Judged:
    profile: str  # one variant
    layers: Sequence[Layer]  # with the device's visits
    outputs: Mapping[tuple[int, str], Sequence[Array]]  # of each case, by position and label
    chain: Chain
    note: str
    warnings: Sequence[str]


def judge_dumps(workers: Workers, task: Task) -> Judged:
    traced, dumps = task.traced, _read(task.traced, task.files)
    device = Device(traced, traced.reference(workers), dumps, task.tolerances)
    frames = [device.inputs(frame, task.given) for frame in range(len(traced.trace.inputs))]
    names = (
        [task.profile] if task.profile else sorted(profiles(), key=lambda name: name != _LIKELIEST[traced.graph.format])
    )
    runs = {
        pinned(name, variant): device.run(pick, frames) for name in names for variant, pick in variants_of(name).items()
    }
    best = min(runs, key=lambda name: runs[name].failures)
    layers, outputs = [], dict[tuple[int, str], Sequence[Array]]()
    for layer in traced.layers:
        steps = {step.visit: step for step in runs[best].steps.get(layer.position, ()) if step.case_outputs}
        visits = labelled(traced.trace, list(steps)) if layer.record.spec else {}
        outputs |= {(layer.position, label): steps[visit].case_outputs for label, visit in visits.items()}
        layers.append(replace(layer, visits=visits, record=layer.record if visits else replace(layer.record, spec="")))
    chain = _chain(
        workers, traced, device, runs[best], layers, knows_input=set(traced.graph.inputs) <= {*task.given, *dumps}
    )
    layers = _with_reasons(layers, chain.comparisons)
    note = "" if task.profile else _fit_in_words(runs, best)
    return Judged(best, layers, outputs, chain, note, list(_warnings(task, dumps)))


def _read(traced: TracedModel, files: Mapping[int, Path]) -> Dumps:
    """Read the dumps of inputs, and of the layers that ran. Those of constants and variables add nothing."""
    graph, slots, positions = traced.graph, {}, {}
    for place, index in enumerate(graph.inputs):
        slots[index] = Slot(f"input {place}", graph.tensors[index], [inputs[place] for inputs in traced.trace.inputs])
    for layer in (layer for layer in traced.layers if not layer.record.folded):
        visits = [visit for visit in traced.trace.visits.get(layer.position, ()) if visit.frame != ASIDE]
        for place, index in enumerate(layer.node.outputs if visits else ()):
            title = f"{f'output {place} of ' * bool(place)}layer {layer.position}, {layer.record.operator},"
            slots[index] = Slot(title, graph.tensors[index], [visit.results[place] for visit in visits])
            positions[index] = layer.position
    first = {position: slots[index] for index, position in reversed(positions.items())}

    def neighbours(index: int) -> dict[str, Slot]:
        near = (positions[index] + step for step in (-1, 1)) if index in positions else ()
        return {f"layer {position}": first[position] for position in near if position in first}

    return {i: read_dump(file, slots[i], neighbours(i)) for i, file in files.items() if i in slots and slots[i].size}


def _fit_in_words(runs: Mapping[str, DeviceRun], best: str) -> str:
    fitting = list(
        dict.fromkeys(name.partition(":")[0] for name, run in runs.items() if run.failures == runs[best].failures)
    )
    if len(fitting) == len(profiles()):
        return f"Profile: {best}; these dumps fit every other profile just as well."
    others = f", as {'does' if len(fitting) == 2 else 'do'} {', '.join(fitting[1:])}" if fitting[1:] else ""
    return f"Profile: {best} fits the dumps{' best' * bool(runs[best].failures)}{others}."


def _chain(
    workers: Workers, traced: TracedModel, device: Device, run: DeviceRun, layers: Sequence[Layer], *, knows_input: bool
) -> Chain:
    comparisons = tuple(_comparisons(run, layers))
    if not knows_input:  # so there is no golden run to drift from
        return Chain(DEVICE, (), comparisons=comparisons)
    links, departures, errors = [], {}, dict[int, float]()
    for position, steps in run.steps.items():
        tensor = (
            traced.graph.tensors[traced.layers[position].node.outputs[0]] if steps and steps[0].visit.results else None
        )
        if tensor is None or not device.is_dumped(steps[0].visit.results[0]):
            continue
        drift, own = Distance(tensor), Distance(tensor)
        for step, golden in zip(steps, traced.trace.visits[position], strict=False):
            drift.add(step.visit.results[0], golden.results[0])
            own.add(step.visit.results[0], step.expected[0])
            departures[golden] = step
        links.append(Link(position, drift.drift))
        errors |= {position: own.drift.relative} if any(step.verdict.status == "fail" for step in steps) else {}
    outputs = [[y if device.is_dumped(y) else None for y in each] for each in run.outputs]
    effects = ranked(
        workers,
        traced,
        lambda _, __, golden: _with_errors(golden, departures.get(golden)) if golden else None,
        errors,
        {},
    )
    return Chain(
        DEVICE,
        tuple(links),
        output_drift(traced, outputs),
        top_classes(traced, outputs),
        comparisons=comparisons,
        effects=effects,
    )


def _with_errors(golden: Visit, step: Step | None) -> list[Array] | None:
    """Add to a layer's golden results the errors that the device made in it."""
    if step is None:
        return None
    results = []
    for right, actual, expected in zip(golden.results, step.visit.results, step.expected, strict=True):
        if expected is None or right.shape != actual.shape:
            return None
        with np.errstate(all="ignore"):
            moved = right + (actual.astype(np.float64) - expected)
            bounds = np.iinfo(right.dtype) if right.dtype.kind in "iu" else None
            results.append(np.asarray(moved.clip(bounds.min, bounds.max) if bounds else moved).astype(right.dtype))
    return results


def _comparisons(run: DeviceRun, layers: Sequence[Layer]) -> Iterator[Comparison]:
    """Sum up each layer's runs that are no cases: the first failure, or else the first pass."""
    for layer in (layer for layer in layers if not layer.record.folded):
        steps = run.steps.get(layer.position, ())
        verdicts = [step.verdict for step in steps if not (step.case_outputs and layer.record.spec)]
        if verdicts:
            yield min(verdicts, key=lambda each: ("fail", "pass", "unjudged").index(each.status))
        elif not steps:
            yield Comparison(layer.position, "unjudged", "the device did not run it")


def _with_reasons(layers: Sequence[Layer], comparisons: Sequence[Comparison]) -> list[Layer]:
    """Say why each layer that would be a case on a backend is none here."""
    found = list(layers)
    for each in (each for each in comparisons if not layers[each.position].record.spec):
        inexact = (
            f"{layers_in_words(each.span)} {'have' if each.span[1:] else 'has'} no dump"
            if each.span
            else "its dumps are not exact"
        )
        layer = layers[each.position]
        reason = (
            each.message
            if each.message == NO_DUMP
            else layer.record.reason or (each.message if each.status == "unjudged" else inexact)
        )
        found[each.position] = replace(layer, record=replace(layer.record, reason=reason))
    return found


def _warnings(task: Task, dumps: Dumps) -> Iterator[str]:
    graph = task.traced.graph
    for place, index in enumerate(graph.inputs):
        pairs = zip(dumps.get(index, ()), task.traced.trace.inputs, strict=False)
        if any(
            (np.abs(dump.values.astype(np.float64) - inputs[place]) > 2 * dump.resolution).any()
            for dump, inputs in pairs
        ):
            yield f"the device's input, {task.files[index]}, is not what --input gives; check its preprocessing"
    if printed := [task.files[index] for index, each in dumps.items() if any(dump.resolution.any() for dump in each)]:
        which = f"{printed[0]} and {len(printed) - 1:,} more" if printed[1:] else printed[0]
        yield f"{which} lost digits, so only a gross error shows; print floats with %.9g"
