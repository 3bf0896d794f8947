"""A device's run, put together from its dumps: each layer is held to the device's own values of its operands.

Where a layer has no dump, the reference computes it from the dumps before it. The next dump then speaks of both.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import NamedTuple

import numpy as np

from opconform.arithmetic import Pick
from opconform.core.case import Tolerance
from opconform.core.result.model import Comparison
from opconform.core.tensor import Array
from opconform.formats.graph import LeftOut, Reading
from opconform.judge.expected import Expectations
from opconform.judge.standard import Standard, standards
from opconform.model import coarse
from opconform.model.alone import as_outputs, compare_outputs, mismatch, with_slack
from opconform.model.dumps.reading import Dump
from opconform.model.layers import Layer
from opconform.model.reference import OURS, Reference
from opconform.model.source import Values
from opconform.model.trace import Visit
from opconform.model.traced import TracedModel
from opconform.model.walk import Endless, Known, Walk

Dumps = Mapping[int, Sequence[Dump]]  # by the index of the tensor: one for each run of its layer
NO_DUMP = "it has no dump"
_COARSEST_PRINT = 2.0**-11  # of a typical value: a print with fewer digits would use up the coarse allowance


@dataclass(frozen=True)
class Basis:
    """How well a tensor's values are known to be the device's."""

    span: frozenset[int] = frozenset()  # the layers without dumps that they came through
    is_rounded: bool = False  # the device's floats may differ in their last digits
    is_magnified: bool = False  # and were then quantized, so that whole steps may differ
    why_unknown: str = ""

    def __or__(self, other: "Basis") -> "Basis":
        rounded, magnified = self.is_rounded or other.is_rounded, self.is_magnified or other.is_magnified
        return Basis(self.span | other.span, rounded, magnified, self.why_unknown or other.why_unknown)


class Step(NamedTuple):
    """One run of a layer."""

    visit: Visit  # with the device's results, as far as they are dumped
    expected: Known
    verdict: Comparison
    case_outputs: Sequence[Array] = ()  # the device's, if the run is judged as a case


@dataclass
class DeviceRun:
    steps: dict[int, list[Step]] = field(default_factory=lambda: defaultdict(list))  # by position
    outputs: list[Known] = field(default_factory=list)

    @property
    def failures(self) -> int:
        return sum(any(step.verdict.status == "fail" for step in steps) for steps in self.steps.values())


class Device:
    """Judges one device's dumps under any number of profiles, and shares the work in which they agree."""

    def __init__(
        self, traced: TracedModel, reference: Reference, dumps: Dumps, tolerances: Sequence[Tolerance]
    ) -> None:
        self._traced, self._reference, self._dumps, self._tolerances = traced, reference, dumps, tolerances
        self._bases: dict[int, Basis] = {}  # by the identity of an array, which `_steps` keeps alive
        self._cases: dict[Hashable, tuple[Reading, Expectations] | None] = {}
        self._steps: dict[Hashable, Step] = {}
        for dump in (dump for each in dumps.values() for dump in each):
            self._bases[id(dump.values)] = _basis_of(dump)

    def inputs(self, frame: int, given: Sequence[int]) -> list[Array]:
        """Give the device's inputs: dumped ones, else those of the `given` tensors. Others are unknown."""
        inputs = []
        for index, x in zip(self._traced.graph.inputs, self._traced.trace.inputs[frame], strict=True):
            if index not in given and index not in self._dumps:
                self._bases[id(x)] = Basis(why_unknown="its input is unknown, without --input")
            inputs.append(self._dumps[index][frame].values if index in self._dumps else x)
        return inputs

    def run(self, pick: Pick, frames: Sequence[Sequence[Array]]) -> DeviceRun:
        found, counts = DeviceRun(), Counter[int]()

        def compute(position: int, values: Values) -> Known | None:
            layer = self._traced.layers[position]
            if layer.record.folded:
                return self._reference.answer(position, values).results
            step = self._step(layer, counts[position], len(found.outputs), values, pick)
            counts[position] += 1
            found.steps[position] += [step] if step else []
            return step.visit.results if step else None

        walk = Walk(self._traced.graph, compute)
        with suppress(Endless):
            for inputs in frames:
                found.outputs.append(walk.run(inputs))
        return found

    def is_dumped(self, values: Array | None) -> bool:
        basis = self._bases.get(id(values))
        return basis is not None and not basis.span and not basis.why_unknown

    def _step(self, layer: Layer, number: int, frame: int, values: Values, pick: Pick) -> Step | None:
        key = layer.position, number, *map(id, values.values())
        if key not in self._cases:
            self._cases[key] = self._case(layer, values)
        reading, expectations = self._cases[key] or (None, None)
        held_to = standards(expectations, pick, self._tolerances) if expectations else ()
        key = *key, *(id(each.expected) for each in held_to)
        if key not in self._steps and (step := self._new_step(layer, number, frame, values, reading, held_to)):
            self._steps[key] = step
        return self._steps.get(key)

    def _case(self, layer: Layer, values: Values) -> tuple[Reading, Expectations] | None:
        if layer.record.spec:
            self._reference.learn_shapes(layer.position, values)
        with suppress(LeftOut):
            reading = self._traced.trace.layers.read(layer.position, values)
            return reading, Expectations(with_slack(reading))
        return None

    def _new_step(
        self,
        layer: Layer,
        number: int,
        frame: int,
        values: Values,
        reading: Reading | None,
        held_to: Sequence[Standard],
    ) -> Step | None:
        position, node = layer.position, layer.node
        basis = reduce(Basis.__or__, (self._bases.get(id(x), Basis()) for x in values.values()), Basis())
        source = OURS
        if reading:
            expected: Sequence[Array] | None = reading.results([each.expected.values for each in held_to])
        else:
            expected, source, _, _ = self._reference.answer(position, values)
        if expected is None or node.behavior.random:
            basis |= Basis(why_unknown=f"no reference computes layer {position}")
            expected = expected or getattr(self._traced.visit(position, number, frame), "results", None)
        if expected is None:
            return None
        dumps = [self._dump(index, number, y) for index, y in zip(node.results, expected, strict=True)]
        results = [dump.values if dump else y.view() for dump, y in zip(dumps, expected, strict=True)]
        for place, y in enumerate(results):
            if not dumps[place]:
                self._bases[id(y)] = self._computed(
                    layer,
                    y,
                    basis,
                    is_exact=bool(reading and not reading.slack),
                    is_state=place >= len(node.outputs) and any(dumps),
                )
        visit = Visit(frame, values, results, source)
        if not any(dumps) or basis.why_unknown:
            return Step(
                visit, expected, Comparison(position, "unjudged", basis.why_unknown if any(dumps) else NO_DUMP, source)
            )
        span = tuple(sorted(basis.span - {position}))
        if reading and not basis.is_rounded and not any(dump.resolution.any() for dump in dumps if dump):
            outputs, wrong = as_outputs(reading, results, held_to), mismatch(reading, results, held_to)
            verdict = Comparison(position, "fail" if wrong else "pass", wrong or "", OURS, span)
            return Step(visit, expected, verdict, outputs if not span and all(dumps[: len(node.outputs)]) else ())
        return Step(
            visit, expected, replace(self._coarsely(layer, visit, expected, dumps, basis), against=source, span=span)
        )

    def _dump(self, index: int, number: int, like: Array) -> Dump | None:
        dumps = self._dumps.get(index, ())
        return dumps[number] if number < len(dumps) and dumps[number].values.shape == like.shape else None

    def _computed(self, layer: Layer, y: Array, basis: Basis, *, is_exact: bool, is_state: bool) -> Basis:
        """Give the basis of a result that has no dump. The state of a layer that has one stays that layer's matter."""
        is_float, only_moves = y.dtype.kind == "f", layer.node.behavior.moves_or_selects
        rounds = not only_moves and (is_float or not is_exact)
        magnifies = (
            not only_moves and (basis.is_rounded or not is_exact) and (not is_float or self._traced.is_hybrid(layer))
        )
        return basis | Basis(frozenset() if is_state else frozenset([layer.position]), rounds, magnifies)

    def _coarsely(
        self, layer: Layer, visit: Visit, expected: Sequence[Array], dumps: Sequence[Dump | None], basis: Basis
    ) -> Comparison:
        if any(dump and _basis_of(dump).why_unknown for dump in dumps):
            return Comparison(layer.position, "unjudged", "its dump is printed with too few digits")
        found = compare_outputs(
            self._traced,
            self._tolerances,
            layer,
            list(visit.operands.values()),
            visit.results,
            expected,
            same_inputs=False,
        )
        is_step = any(
            y.dtype.kind != "f" and not x.scales.size
            for y, x in zip(expected, self._traced.tensors(layer.node.results), strict=True)
        )
        if found.status == "fail" and (basis.is_magnified or (is_step and basis.is_rounded)):
            return Comparison(
                layer.position, "unjudged", "it differs, but roundings in what is not dumped may explain that"
            )
        return found


def _basis_of(dump: Dump) -> Basis:
    if not dump.resolution.any():
        return Basis()
    scale = np.abs(dump.values) + coarse.typical(np.abs(dump.values))
    is_coarse = bool((dump.resolution > _COARSEST_PRINT * scale).any())
    return Basis(is_rounded=True, why_unknown="its input's dump is printed with too few digits" * is_coarse)
