"""Which layer matters: what becomes of the model's outputs if only that layer departs from the golden run."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from opconform.core.result.model import Effect
from opconform.core.tensor import Array
from opconform.execute.executors import Workers
from opconform.model.chain import is_same
from opconform.model.drift import output_drift, top_classes
from opconform.model.source import Values
from opconform.model.trace import GENERATED, Visit
from opconform.model.traced import TracedModel
from opconform.model.walk import Endless, Known, Walk

# Each layer that is ranked takes a run of the model.
_MOST_RANKED = 32
_VALUES_FOR_ROUNDINGS = 2**24  # that all those runs may compute, if no layer is wrong

# From a layer's position, its operands and the golden visit, to the results that the backend or the device has for it.
Departure = Callable[[int, Values, Visit | None], Sequence[Array] | None]


def ranked(
    workers: Workers, traced: TracedModel, depart: Departure, wrong: Mapping[int, float], rounding: Mapping[int, float]
) -> tuple[Effect, ...]:
    """Rank the layers that are `wrong`, or with none, those that only round in another way. Both give their errors."""
    values = sum(y.size for visits in traced.trace.visits.values() for visit in visits for y in visit.results)
    errors, most = (wrong, _MOST_RANKED) if wrong else (rounding, _VALUES_FOR_ROUNDINGS // max(values, 1))
    if not wrong and not 1 < len(errors) <= most:
        return ()
    positions = sorted(errors, key=lambda position: -errors[position])[:most]
    effects = filter(None, (_effect(workers, traced, position, depart) for position in positions))
    return tuple(sorted(effects, key=lambda each: (-each.top_class_changes, -each.drift.relative, each.position)))


def _effect(workers: Workers, traced: TracedModel, departing: int, depart: Departure) -> Effect | None:
    reference, visits, frame = traced.reference(workers), Counter[int](), 0

    def compute(position: int, values: Values) -> Known | None:
        golden = traced.visit(position, visits[position], frame)
        visits[position] += 1
        if position == departing and (results := depart(position, values, golden)) is not None:
            return results
        is_random = traced.graph.nodes[position].behavior.random
        if golden and (golden.source == GENERATED or is_random or is_same(values, golden.operands)):
            return golden.results
        return reference.answer(position, values).results

    walk, runs = Walk(traced.graph, compute), []
    with suppress(Endless):
        for frame, inputs in enumerate(traced.trace.inputs[: traced.given or None]):  # noqa: B007 (`compute` reads it)
            runs.append(walk.run(inputs))
    drifts = {
        number: drift for number in range(len(traced.graph.outputs)) if (drift := output_drift(traced, runs, number))
    }
    if not drifts:
        return None
    number = max(drifts, key=lambda number: drifts[number].relative)
    pairs = zip(top_classes(traced, runs), top_classes(traced, traced.trace.outputs), strict=False)
    return Effect(departing, drifts[number], number, sum(ours != theirs for ours, theirs in pairs))
