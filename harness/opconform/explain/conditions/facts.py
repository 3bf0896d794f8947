"""What a condition may speak of: the features that an operator declares, and what follows from its signature."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, permutations
from typing import Any, NamedTuple

import numpy as np

from opconform import ops
from opconform.core.case import Case, replaced
from opconform.core.tensor import Shape, Tensor
from opconform.ops.attributes import Axes, Axis, Permutation
from opconform.ops.describe import feature_groups, spell
from opconform.ops.features import Features, Value
from opconform.registry import table


class Subject(NamedTuple):
    """One fact, in the words of a cause."""

    name: str  # of a flag: the sentence that says that it is true
    cost: float = 0  # in bits; a fact that mostly follows from others must say more to be named
    usual: int = 1  # of a number: the value that needs no special path
    counts: bool = False  # a kernel loops over so many
    otherwise: str = ""  # of a flag: the sentence that says that it is false, if that is worth saying
    is_flag: bool = False
    if_any: str = ""  # of a word: the sentence that says that it is not "none"
    has_thresholds: bool = True  # of a whole number
    is_a_value: bool = False  # it comes of the inputs' values
    is_rank: bool = False


_FEW_INPUTS = 4  # more hardly ever share their quantization

Found = Iterator[tuple[Subject, Value]]
Source = Callable[[Case], Found]  # works out some facts together


class Facts:
    """A case's facts, each worked out when it is first asked for."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self._known: dict[Source, Mapping[Subject, Value]] = {}

    def of(self, source: Source) -> Mapping[Subject, Value]:
        if source not in self._known:
            with np.errstate(all="ignore"):
                self._known[source] = {subject: _short(value) for subject, value in source(self.case)}
        return self._known[source]


def _short(value: Value) -> Value:
    """Make a float32 the decimal that it stands for, so that 88.7 is at least 88.7."""
    return float(f"{value:.7g}") if isinstance(value, float) else value


@table
def parameter_sources(op: str) -> Sequence[Source]:
    return (*declared_sources(op, reads_values=False), _of_attributes, _of_inputs, _of_quantization)


def flag(true: str, false: str, cost: float = 1) -> Subject:
    return Subject(true, cost, otherwise=false, is_flag=True)


# What the operator declares.


def declared_sources(op: str, reads_values: bool) -> Iterator[Source]:
    for group in dict.fromkeys(feature_groups(op).values()):
        subjects = {
            name: Subject(
                each.called or (name if name in ops.operator(op).attributes else name.replace("_", " ")),
                cost=1 - each.priority / 20 if each.priority else 3,
                usual=each.usual,
                counts=each.counts,
                otherwise=each.otherwise,
                is_flag=bool(each.otherwise),
                if_any=each.if_any,
                has_thresholds=not name.endswith("zero_point"),
                is_a_value=reads_values,
                is_rank=each.is_rank,
            )
            for name, each in group.declared.items()
            if not each.only_in_deviations and feature_groups(op)[name] is group
        }
        if subjects and group.reads_values == reads_values:
            yield partial(_declared, group, subjects)


def _declared(group: Features, subjects: Mapping[str, Subject], case: Case) -> Found:
    return ((subjects[name], value) for name, value in group.of(case).items() if name in subjects)


# Attributes that name axes, or hold several numbers.


def _of_attributes(case: Case) -> Found:
    op = ops.operator(case.op)
    shape = op.main_input(case).shape
    for name, value in case.attrs.items():
        if isinstance(parameter := op.attributes[name], Axis) and value is not None:
            yield from _of_axis(name, value, shape)
            yield from _beside_axis(name, value, [x.shape for x in case.inputs])
        elif isinstance(parameter, Permutation):
            yield from _of_permutation(name, value)
        elif isinstance(parameter, Axes):
            yield from _of_axes(name, value, shape)
        elif value and isinstance(value, tuple) and name != op.activation_attribute:
            yield from _of_pairs(name, value) if isinstance(value[0], tuple) else _of_numbers(name, value, shape)
        elif shape and isinstance(value, int) and not isinstance(value, bool) and value > 0:
            divides, equals = f"{name} divides the last axis", f"{name} is the length of the last axis"
            yield flag(divides, f"{name} does not divide the last axis", 1.5), shape[-1] % value == 0
            yield flag(equals, f"{name} is not the length of the last axis", 2), shape[-1] == value
    reals = {name: value for name, value in case.attrs.items() if isinstance(value, float)}
    for a, b in combinations(reals, 2):
        yield flag(f"{a} and {b} differ", f"{a} and {b} are equal"), reals[a] != reals[b]


def _of_axis(name: str, value: int, shape: Shape) -> Found:
    yield flag(f"{name} is negative", f"{name} is not negative", 0), value < 0
    if -len(shape) <= value < len(shape):  # a new axis may lie beyond
        axis = value % len(shape)
        yield flag(f"{name} is the last", f"{name} is not the last", 0), axis == len(shape) - 1
        yield flag(f"{name} is the first", f"{name} is not the first", 0.5), axis == 0
        yield Subject(f"{name}, counted from 0,", 1, usual=0), axis
        yield Subject(f"the length along {name}", 1, counts=True), shape[axis]
        yield Subject(f"the size before {name}", 1.5, counts=True), int(np.prod(shape[:axis]))
        yield Subject(f"the size after {name}", 1.4, counts=True), int(np.prod(shape[axis + 1 :]))


def _beside_axis(name: str, value: int, shapes: Sequence[Shape]) -> Found:
    if len(shapes) > 1 and len(ranks := set(map(len, shapes))) == 1 and (rank := ranks.pop()):
        differ = len({replaced(shape, value % rank, 1) for shape in shapes}) > 1
        yield flag(f"the inputs differ in length beside {name}", f"the inputs differ only along {name}", 1.5), differ
        for width in () if differ else (2, 4, 8):
            is_ragged = any(shape[value % rank] % width for shape in shapes)
            words = f"input's length along {name} is"
            yield flag(f"an {words} no multiple of {width}", f"each {words} a multiple of {width}", 2.5), is_ragged


def _of_axes(name: str, value: Shape, shape: Shape) -> Found:
    axes = [axis % len(shape) for axis in value]
    distinct = sorted(set(axes))
    yield Subject(f"the number of {name}", 1), len(distinct)
    yield Subject("the number of other axes", 1.5), len(shape) - len(distinct)
    yield Subject(f"{name}, counted from 0,", 2), spell(distinct)
    yield flag(f"{name} has a negative entry", f"{name} has no negative entry"), min(value, default=0) < 0
    yield flag(f"{name} has the last axis", f"{name} lacks the last axis"), len(shape) - 1 in axes
    yield flag(f"{name} has the first axis", f"{name} lacks the first axis"), 0 in axes
    yield flag(f"{name} has all axes", f"{name} lacks an axis"), len(distinct) == len(shape)
    yield flag(f"{name} repeats an axis", f"{name} repeats no axis"), len(distinct) < len(axes)
    yield flag(f"{name} ascends", f"{name} does not ascend"), axes == sorted(axes)
    yield flag(f"{name} has a gap", f"{name} has no gap"), bool(np.any(np.diff(distinct) > 1))
    yield flag(f"{name} has one of length 1", f"{name} has none of length 1", 2), any(shape[a] == 1 for a in axes)


def _of_permutation(name: str, order: Shape) -> Found:
    yield Subject(name, 1), spell(order)
    yield flag(f"{name} moves the last axis", f"{name} keeps the last axis"), order[-1:] != (len(order) - 1,)
    yield flag(f"{name} moves the first axis", f"{name} keeps the first axis"), order[:1] != (0,)
    is_own_inverse = all(order[axis] == place for place, axis in enumerate(order))
    yield flag(f"{name} is its own inverse", f"{name} is not its own inverse", 2), is_own_inverse


def _of_numbers(name: str, numbers: Sequence[Any], shape: Shape) -> Found:
    yield Subject(f"the least of {name}", 2, usual=0), min(numbers)
    yield Subject(f"the greatest of {name}", 2), max(numbers)
    yield Subject(f"{name}[0]", 3.5), numbers[0]
    yield Subject(f"{name}[-1]", 3.5), numbers[-1]
    yield flag(f"{name} differs between axes", f"{name} is the same on all axes"), len(set(numbers)) > 1
    if len(numbers) == len(shape):
        pairs = list(zip(numbers, shape, strict=True))
        yield flag(f"{name} > its axis's length", f"{name} ≤ its axis's length", 2), any(v > n for v, n in pairs)
        yield flag(f"{name} ≥ its axis's length", f"{name} < its axis's length", 2), any(v >= n for v, n in pairs)
        yield flag(f"{name} < −its axis's length", f"{name} ≥ −its axis's length", 2), any(v < -n for v, n in pairs)


def _of_pairs(name: str, pairs: Sequence[tuple[int, int]]) -> Found:
    befores, afters = zip(*pairs, strict=True)
    yield Subject(f"the greatest of {name}", 2, usual=0), max(*befores, *afters)
    yield Subject(f"{name} before an axis", 2, usual=0), max(befores)
    yield Subject(f"{name} after an axis", 2, usual=0), max(afters)
    yield Subject(f"the number of axes with {name}", 3), sum(map(any, pairs))
    yield flag(f"{name} differs before and after", f"{name} is the same before and after", 2), befores != afters
    for axis in dict.fromkeys((-1, 0, *range(1, len(pairs) - 1))):
        yield Subject(f"the sum of {name}[{axis}]", 3, usual=0), sum(pairs[axis])


# The inputs.


def telling_inputs(case: Case) -> Iterator[tuple[str, Tensor]]:
    """Name the inputs. Of a variadic one, only the first and the last count."""
    declared, named = ops.operator(case.op).inputs, list(ops.named_inputs(case))
    if declared[-1].most == 1:
        return iter(named)
    return iter([*named[: len(declared)], ("the last input", named[-1][1])])


def _of_inputs(case: Case) -> Found:
    op, named = ops.operator(case.op), dict(telling_inputs(case))
    for name in (operand.name for operand in op.inputs if operand.optional):
        yield flag(f"{name} is given", f"{name} is left out"), name in named
    for name, x in named.items():
        extra = 0 if x is op.main_input(case) else 0.5
        yield Subject(f"the dtype of {name}", 1 + extra), x.dtype
        yield Subject(f"the rank of {name}", 1 + extra, is_rank=True), len(x.shape)
        yield Subject(f"{name}.size", 1.5 + extra, counts=True), x.size
        yield flag(f"{name} has an axis of length 1", f"{name} has no axis of length 1", 2.5), 1 in x.shape
        if len(x.shape) > 1:
            is_cube = len(set(x.shape)) == 1
            yield flag(f"all axes of {name} have one length", f"the axes of {name} differ in length", 3), is_cube
        yield flag(f"{name} is constant", f"{name} is not constant", 1.5), x.constant
        for axis in () if x.layout else dict.fromkeys((-1, 0, -2, 1, -3, 2)):
            if -len(x.shape) <= axis < len(x.shape):
                yield Subject(f"{name}.shape[{axis}]", 2 + extra + abs(axis + 0.6) / 2, counts=True), x.shape[axis]
    if len(case.inputs) > 1:
        ranks, shapes = {len(x.shape) for x in case.inputs}, {x.shape for x in case.inputs}
        yield flag("the inputs differ in rank", "the inputs have one rank", 1.5), len(ranks) > 1
        yield flag("the inputs differ in shape", "the inputs have one shape", 1.5), len(shapes) > 1
        is_lone = any(x.size == 1 for x in case.inputs)
        yield flag("an input has one element", "each input has several elements", 1.5), is_lone
        yield flag("an input has no axis", "each input has an axis", 1.5), 0 in ranks
    if len(named) == len(case.inputs) == 2:
        for (name, x), (other, y) in permutations(named.items()):
            fewer = flag(f"{name} has fewer axes than {other}", "", 2)
            yield fewer, len(x.shape) < len(y.shape)
    x, y = op.main_input(case), case.output
    if y.shape and not y.layout:
        yield Subject("the number of the output's rows", 1.5, counts=True), y.size // y.shape[-1]
    if len(case.inputs) > 1 and all(_broadcasts_to(each.shape, y.shape) for each in case.inputs):
        is_spread = all(each.size < y.size for each in case.inputs)
        yield flag("each input is broadcast", "an input is as large as the output", 1.5), is_spread
    main = next(name for name, each in ops.named_inputs(case) if each is x)
    for name in (name for name, each in named.items() if each is not x and len(each.shape) == 1 and not x.layout):
        for axis in range(min(len(x.shape) - 1, 2)):
            is_as_long = named[name].size == x.shape[axis]
            yield flag(f"{name} is as long as axis {axis} of {main}", "", 2), is_as_long
    if len(x.shape) == len(y.shape):
        pairs = list(zip(x.shape, y.shape, strict=True))
        yield flag("an axis grows", "no axis grows", 3), any(m < n for m, n in pairs)
        yield flag("an axis shrinks", "no axis shrinks", 3), any(m > n for m, n in pairs)
        yield flag("an axis grows from 1", "", 4), any(m == 1 < n for m, n in pairs)
        yield flag("an axis shrinks to 1", "", 4), any(n == 1 < m for m, n in pairs)
        is_whole = all(max(pair) % min(pair) == 0 for pair in pairs)
        yield flag("each axis changes by a whole factor", "an axis changes by no whole factor", 4), is_whole


def _broadcasts_to(shape: Shape, whole: Shape) -> bool:
    return len(shape) <= len(whole) and all(m in (1, n) for m, n in zip(shape[::-1], whole[::-1], strict=False))


def _of_quantization(case: Case) -> Found:
    quantized = {name: x for name, x in telling_inputs(case) if x.is_quantized}
    for name, x in quantized.items():
        yield (
            Subject(f"the zero point of {name}", 1, usual=0, has_thresholds=False),
            int(x.zero_points[np.abs(x.zero_points).argmax()]),
        )
        yield Subject(f"the scale of {name}", 3, usual=0), float(x.scales[0])
        if (axis := x.quantized_axis) is not None:
            yield Subject(f"the quantized axis of {name}", 1, usual=0), axis
            yield (
                flag(f"{name} is quantized along its last axis", f"{name} is quantized along an earlier axis"),
                axis == len(x.shape) - 1,
            )
            yield (
                flag(f"{name} has scales for blocks", f"{name} has a scale for each index of an axis"),
                bool(x.block_size),
            )
    for whose, tensors in (("the inputs", [*quantized.values()]), ("input and output", [case.inputs[0], case.output])):
        if 1 < len(tensors) <= _FEW_INPUTS and all(x.is_quantized for x in tensors):
            scales, zero_points = {x.scale for x in tensors}, {x.zero_point for x in tensors}
            yield flag(f"{whose} differ in scale", f"{whose} have one scale", 2), len(scales) > 1
            yield flag(f"{whose} differ in zero point", f"{whose} have one zero point", 2), len(zero_points) > 1
