"""A deviation's `elements`: conditions on each element of the output."""

from collections.abc import Callable, Mapping
from functools import cache, partial, reduce
from typing import Any

import numpy as np

from opconform import ops
from opconform.core.tensor import AXIS_NAMES, Array, Tensor
from opconform.judge.deviations.conditions import one_or_more, read_condition
from opconform.judge.deviations.predicate import Conditions, Facts, case_vocabulary
from opconform.judge.expected import Expected
from opconform.ops.features import unclamped
from opconform.spec.document import Node, require_known


def _input(expected: Expected) -> Array | None:
    x = ops.operator(expected.case.op).main_input(expected.case)
    return x.wide if x.shape == expected.wide.shape else None


def _index(y: Tensor) -> Array:
    return np.arange(y.size).reshape(y.shape)


def _position(axis: str, expected: Expected) -> Array | None:
    y = expected.tensor
    if not y.layout or axis not in y.layout:
        return None
    position: Array = np.indices(y.shape, sparse=True)[y.layout.index(axis)]
    return position


def _left_in_row(y: Tensor) -> Array:
    length = y.shape[-1] if y.shape else 1
    left: Array = length - 1 - _index(y) % length
    return left


_FEATURES: Mapping[str, Callable[[Expected], Array | None]] = {
    "expected": lambda expected: expected.wide,
    "unclamped": lambda expected: unclamped(ops.operator(expected.case.op), expected.case)[expected.position],
    "input": _input,
    "index": lambda expected: _index(expected.tensor),
    "from_end": lambda expected: expected.tensor.size - 1 - _index(expected.tensor),
    "from_row_end": lambda expected: _left_in_row(expected.tensor),
    **{name: partial(_position, axis) for axis, name in AXIS_NAMES.items()},
}


def selected(alternatives: tuple[Conditions, ...], expected: Expected) -> Array:
    """Which elements meet all conditions of any alternative."""
    facts = Facts(expected.case)

    @cache
    def lookup(name: str) -> Any:
        return _FEATURES[name](expected) if name in _FEATURES else facts.get(name)

    def meet(conditions: Conditions) -> Any:
        each = ([test.holds(lookup(name), lookup) for test in tests] for name, tests in conditions.items())
        return reduce(np.logical_and, (reduce(np.logical_or, answers) for answers in each))

    return np.broadcast_to(reduce(np.logical_or, map(meet, alternatives)), expected.wide.shape)


def read_elements(node: Node) -> tuple[Conditions, ...]:
    """An element's feature may be compared with one of the case."""
    vocabulary = {**case_vocabulary(), **dict.fromkeys(_FEATURES, ())}
    alternatives = []
    for entry in one_or_more(node):
        if not (fields := entry.fields("elements")):
            raise entry.error('elements has no condition; give one, such as {input: "< 0"}')
        require_known(fields, _FEATURES, "an element", "feature")
        alternatives.append({name: read_condition(name, child, vocabulary) for name, child in fields.items()})
    return tuple(alternatives)
