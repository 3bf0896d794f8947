"""Varying a case's attributes, its quantization, and the form of its inputs."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from opconform import ops
from opconform.core.case import Case, replaced
from opconform.core.dtypes import FLOAT32_MAX, float32
from opconform.core.random import RandomGenerator
from opconform.core.tensor import Tensor
from opconform.explain.experiments.variable import Variable, level_of, real_at
from opconform.explain.shrink import shapes
from opconform.ops.attributes import Axes, Axis, PerAxis
from opconform.ops.parameters import words_of
from opconform.ops.sampling import Sampler
from opconform.ops.signature import Like, Quantized

Place = tuple[int, ...]  # of a number in nested tuples

_SAMPLES = 8  # random values of an attribute that is more than one word or number
_FACTORS = (1 / 256, 1 / 16, 0.25, 0.5, 0.73, 1.37, 2, 4, 16, 256)


def quantization(case: Case) -> Iterator[Variable]:
    op = ops.operator(case.op)
    declared = [each.quantized for each in op.operands(case)] + [each.quantized for each in op.results(case)]
    for position, (x, quantized) in enumerate(zip(case.tensors, declared, strict=True)):
        is_own = not isinstance(quantized, Like) and quantized not in (Quantized.AS_BIAS, Quantized.FIXED)
        if x.is_quantized and (is_own or not position):
            low, high = map(int, x.bounds)
            zero_points = (low, -7, -1, 0, 1, 7, (low + high + 1) // 2, high)
            yield Variable(int(x.zero_points[0]), zero_points, partial(_with_zero_point, case, position))
            yield Variable(level_of(x.scales[0]), _around(x.scales[0]), partial(_with_scale, case, position))


def alternatives(case: Case) -> Iterator[Iterable[Case]]:
    """Propose the changes that have no order, each in the forms that might be valid."""
    for name in case.attrs:
        yield from (_with_attribute(case, name, value) for value in _other_values(case, name))
    for i, x in enumerate(case.inputs):
        yield [case.with_input(i, replace(x, constant=not x.constant))]
        if len(case.inputs) > 1 and not x.layout and x.quantized_axis is None:
            yield [case.with_input(i, _raised(x, 1))]
        if isinstance(x.scale, tuple) and x.quantized_axis is None:
            yield [case.with_input(i, replace(x, scale=x.scale[0], zero_point=int(x.zero_points[0])))]
    if ops.operator(case.op).inputs[-1].most > 1:
        yield from ([replace(case, inputs=case.inputs + case.inputs[-1:] * more)] for more in (1, 2, 4))
    for propose in (shapes.fewer_inputs, shapes.fewer_axes, shapes.simpler):
        yield from ([other] for other in islice(propose(case, None), _SAMPLES))
    yield from (_with_more_axes(case, count) for count in range(1, 6))


# Attributes.


def attribute_numbers(case: Case) -> Iterator[Variable]:
    """Each number by itself, and all of an attribute's at once."""
    for name, value in case.attrs.items():
        if isinstance(ops.operator(case.op).attributes[name], Axis | Axes):
            continue
        numbers = dict(_numbers(value))
        for places in [*([place] for place in numbers), *([list(numbers)] if len(numbers) > 1 else [])]:
            at = partial(_with_number, case, name, places)
            if isinstance(number := numbers[places[0]], int):
                yield Variable(number, (-2, -1, 0, 1, 2, 3, 4, 5, number - 1, number + 1, 2 * number), at)
            else:
                yield Variable(level_of(number), [*_around(number), *map(level_of, (-1, 0, 0.5, 1, 2))], at)


def _numbers(value: Any, place: Place = ()) -> Iterator[tuple[Place, float]]:
    if isinstance(value, tuple):
        yield from (found for i, item in enumerate(value[:6]) for found in _numbers(item, (*place, i)))
    elif isinstance(value, int | float) and not isinstance(value, bool):
        yield place, value


def _with_number(case: Case, name: str, places: list[Place], level: int) -> Iterator[Case]:
    def put(value: Any, place: Place) -> Any:
        if place:
            return replaced(value, place[0], put(value[place[0]], place[1:]))
        return level if isinstance(value, int) else float32(min(max(real_at(level), -FLOAT32_MAX), FLOAT32_MAX))

    value = case.attrs[name]
    for place in places:
        value = put(value, place)
    return _with_attribute(case, name, value)


def _other_values(case: Case, name: str) -> list[Any]:
    op, own = ops.operator(case.op), case.attrs[name]
    parameter, x = op.attributes[name], op.main_input(case)
    values: list[Any] = [not own] if parameter.kind is bool else list(words_of(parameter.kind))
    if isinstance(parameter, Axis):
        values += range(-len(x.shape) - 1, len(x.shape) + 1)
    elif isinstance(parameter, Axes):
        rank = len(x.shape)
        values += [own[::-1], tuple(axis % rank for axis in own), tuple(axis % rank - rank for axis in own)]
        values += [tuple(sorted({each % rank for each in own} ^ {axis})) for axis in range(rank)]
    if (isinstance(own, tuple) or (isinstance(own, str) and parameter.takes_value(1))) and not parameter.omitted:
        sampler = Sampler(RandomGenerator(name), x.shape, 1, {**case.attrs, "dtype": x.dtype, "shape": x.shape})
        with suppress(KeyError, ValueError):  # its `draw` may need the rest of a matrix's row
            drawn = (parameter.sample(sampler) for _ in range(_SAMPLES))
            values += (each for each in drawn if isinstance(parameter, Axes) or _is_like(each, own))
    if isinstance(own, str) and parameter.takes_value(1):
        values += (0, 1, 2)
    return [value for value in dict.fromkeys(values) if value != own]


def _is_like(value: Any, own: Any) -> bool:
    """Whether both have an entry for as many axes."""
    return not (isinstance(value, tuple) and isinstance(own, tuple)) or len(value) == len(own)


def _with_attribute(case: Case, name: str, value: Any) -> Iterator[Case]:
    declared = ops.operator(case.op).attributes
    if declared[name].takes_value(value):
        idle = {other: each.default for other, each in declared.items() if each.only_with and each.only_with[0] == name}
        if not (only_with := declared[name].only_with) or case.attrs[only_with[0]] == only_with[1]:
            yield ops.completed(case.with_attrs(**idle, **{name: value}))


# Tensors.


def _around(real: float) -> list[int]:
    return [level_of(real * factor) for factor in _FACTORS]


def _with_tensor(case: Case, position: int, x: Tensor) -> Case:
    count = len(case.inputs)
    return case.with_input(position, x) if position < count else case.with_output(x, position - count)


def _with_zero_point(case: Case, position: int, zero_point: int) -> Iterator[Case]:
    """Keep the real values, as far as the type holds them."""
    x = case.tensors[position]
    if x.bounds[0] <= zero_point <= x.bounds[1]:
        if x.data is not None and isinstance(x.zero_point, int):
            x = x.with_values(np.asarray((x.minus_zero_point + zero_point).clip(*x.bounds), x.dtype))
        yield _with_tensor(case, position, replace(x, zero_point=zero_point))


def _with_scale(case: Case, position: int, level: int) -> Iterator[Case]:
    x = case.tensors[position]
    scales = x.scales * (real_at(level) / x.scales[0])
    if scales.min() > 1e-30 and scales.max() < 1e30:
        scale = tuple(map(float32, scales)) if isinstance(x.scale, tuple) else float32(scales[0])
        yield _with_tensor(case, position, replace(x, scale=scale))


def _with_more_axes(case: Case, count: int) -> Iterator[Case]:
    """Put axes of length 1 in front: of every input that has the main one's rank, or of that one alone."""
    op = ops.operator(case.op)
    main, attrs = op.main_input(case), dict(case.attrs)
    if main.layout or main.quantized_axis is not None or any(isinstance(op.attributes[n], PerAxis) for n in attrs):
        return
    for name, value in attrs.items():
        if isinstance(op.attributes[name], Axis) and value is not None:
            attrs[name] = value + count * (value >= 0)
        elif isinstance(op.attributes[name], Axes):
            attrs[name] = tuple(axis + count * (axis >= 0) for axis in value)
    for chosen in ([x for x in case.inputs if len(x.shape) == len(main.shape)], [main]):
        yield replace(case, attrs=attrs, inputs=tuple(_raised(x, count) if x in chosen else x for x in case.inputs))


def _raised(x: Tensor, count: int) -> Tensor:
    return x.with_values(x.values.reshape((1,) * count + x.shape))
