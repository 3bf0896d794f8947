"""The family of operators that sum products with weights, add a bias and requantize."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from opconform.arithmetic import USUAL, Arithmetic, Step, sums
from opconform.arithmetic.floats import sum_bound
from opconform.arithmetic.scaling.dynamic import INPUT_QUANTIZER
from opconform.arithmetic.scaling.multiplier import MULTIPLIER, multipliers_of, stated_multipliers
from opconform.arithmetic.scaling.rescale import RESCALE, short_multiplier
from opconform.core.case import Case
from opconform.core.dtypes import DTYPES, widen
from opconform.core.numbers import stored, wide
from opconform.core.random import RandomGenerator
from opconform.core.tensor import Array, Floats, Ints, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops import rules, stated_rescale, via_float
from opconform.ops.activation import clamp_steps
from opconform.ops.aiming import Drawn
from opconform.ops.base import Operator, Parameter, Refinement
from opconform.ops.features import NUMBER, ODD_FLAG, Feature, Features, Value, Values, measure, statement
from opconform.ops.misreadings import Edit
from opconform.ops.parameters import Row, choice, flag, words
from opconform.ops.reads import Element, Place, Reads, less_zero_point, unravel
from opconform.ops.signature import Operand, Output, Quantized
from opconform.ops.weighted import dynamic, products
from opconform.ops.weighted.aiming import with_aimed_bias, with_tied_weights
from opconform.ops.weighted.dynamic import is_dynamic
from opconform.ops.weighted.misreadings import WEIGHT_MISREADINGS
from opconform.ops.weighted.products import bias_of, join_groups

__all__ = [
    "LARGEST_WEIGHT",
    "LAYER_TYPES",
    "MAX_PRODUCTS",
    "OWN_TYPE",
    "WEIGHTS_DTYPE",
    "WEIGHT_AXES",
    "Weighted",
    "bias_of",
    "weighted_inputs",
    "with_weights",
]

MAX_PRODUCTS = 2**32
# By the input's type, with the usual one first.
OWN_TYPE = {dtype: (dtype,) for dtype in rules.HALVES}
BIAS_TYPES = OWN_TYPE | {"float32": ("float32",), "int8": ("int32",), "uint8": ("int32",), "int16": ("int64", "int32")}
WEIGHT_TYPES = OWN_TYPE | {
    "float32": ("float32", "int8", "int4"),
    "int8": ("int8", "int4"),
    "uint8": ("uint8", "int8"),
    "int16": ("int8", "int4"),
}
WEIGHTS_DTYPE = choice("usual", "int8", "int4")
WEIGHT_AXES = {
    "bias": Parameter(words("int32") | bool, True, "true, false, or int32 for the narrow bias of int16"),
    "per_channel": flag(False),
}
_FEATURES = {
    "output_channels": Feature(counts=True, priority=10),
    "bias": Feature(("none", "float32", "int32", "int64", *rules.HALVES), priority=8, if_any="there is a bias"),
    "per_channel": statement("the weights have a scale per channel", "the weights have one scale", priority=2),
    "terms": Feature(counts=True, priority=1, called="the number of terms"),
    "odd_terms": ODD_FLAG,
    "weight_zero_point": statement("the weights have a zero point", "the weights have no zero point"),
    "weights_dtype": Feature(tuple(DTYPES)),
}
LARGEST_WEIGHT = measure("largest_weight", NUMBER, lambda case: float(np.abs(case.inputs[1].wide).max()))
_WIDE_ACCUMULATOR = USUAL.using(RESCALE, short_multiplier)
LAYER_TYPES = ("float32", "quantized int8", "quantized int16", "quantized uint8", *rules.HALVES)


def weighted_inputs(weights: str, *, in_blocks: bool = False) -> tuple[Operand, ...]:
    """Declare x, the weights under this name, and an optional bias."""
    return (
        Operand("x"),
        Operand(weights, Quantized.AS_WEIGHTS, constant=True, shares_draws=True, in_blocks=in_blocks),
        Operand("bias", Quantized.AS_BIAS, optional=True, constant=True, shares_draws=True),
    )


class Weighted(Operator):
    """A subclass says how its inputs become the rows and the columns of a matrix product."""

    outputs = (Output(quantized=Quantized.OWN),)
    types: tuple[str, ...] = ("float32", "quantized int8", "quantized int16")
    later_types = ("quantized uint8", *rules.HALVES)
    sums_terms = True
    weight_types: Mapping[str, tuple[str, ...]] = WEIGHT_TYPES

    @abstractmethod
    def output_channels(self, case: Case) -> int: ...

    @abstractmethod
    def rows(self, case: Case) -> Array:
        """`[group, position, k]`: the wide stored inputs that each output position reads."""

    def row_groups(self, case: Case) -> int:
        """How many groups `rows` has."""
        return 1

    def row_reader(self, case: Case) -> Callable[[Ints], Array]:
        """Make a function that gives the `rows` of some positions. Override it where all rows take much memory."""
        rows = self.rows(case)
        return lambda positions: rows[:, positions]

    @abstractmethod
    def columns(self, case: Case) -> Array:
        """`[k, output channel]`: the stored weights. Channels of one group are neighbours."""

    def arrange(self, values: Array, case: Case) -> Array:
        """From `[position, output channel]` to the output's shape."""
        return values.reshape(case.output.shape)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        acc: Array = self.dynamic_sums(case, arithmetic) if is_dynamic(case) else self.accumulators(case)
        if case.output.is_quantized:
            acc = arithmetic[RESCALE](acc, self.multipliers(case, arithmetic), case.output.zero_points)
        return self.arrange(self.activate(acc, case, arithmetic), case)

    def accumulators(self, case: Case) -> Array:
        """`[position, output channel]`: `Σ (x - z_x) · (w - z_w) + bias`."""
        return products.accumulators(self, case)

    def item_length(self, case: Case) -> int:
        """How many neighbouring inputs a dynamic-range layer quantizes with one scale."""
        return math.prod(case.inputs[0].shape[1:])

    def with_items_last(self, case: Case, values: Array) -> Array:
        """Arrange values in the input's shape so that each item's are neighbours. Doing it twice undoes it."""
        return values

    def items(self, case: Case) -> Array:
        """`[item, value]`: the input of a dynamic-range layer."""
        return self.with_items_last(case, case.inputs[0].values).reshape(-1, self.item_length(case))

    def for_each_output(self, case: Case, per_item: Floats) -> Floats:
        """From `[item, 1]` to what broadcasts to `[position, output channel]`."""
        return per_item.repeat(case.output.size // self.output_channels(case) // len(per_item), axis=0)

    def quantizes_asymmetrically(self, case: Case) -> bool:
        """Whether a dynamic-range layer gives its input a zero point, in the golden arithmetic."""
        return True

    def quantized(self, case: Case, arithmetic: Arithmetic) -> tuple[Case, Floats]:
        """A dynamic-range layer with whole numbers as its input and with no bias, and each output's input scale."""
        x, weights = case.inputs[:2]
        whole, scales = arithmetic[INPUT_QUANTIZER](self.items(case))
        values = self.with_items_last(
            case, whole.astype(np.float32).reshape(self.with_items_last(case, x.values).shape)
        )
        return replace(case, inputs=(x.with_values(values), weights)), self.for_each_output(case, scales)

    def input_steps(self, case: Case) -> Floats:
        """The most that any quantizer moves an input of each output: 1/127 of its item's largest magnitude."""
        return self.for_each_output(case, dynamic.largest_magnitudes(self.items(case)) / 127)

    def dynamic_sums(self, case: Case, arithmetic: Arithmetic) -> Floats:
        """`[position, output channel]`: `Σ (q - z) · w · s · s_w + bias`."""
        whole, scales = self.quantized(case, arithmetic)
        rows, columns, _ = self.factors_of(whole)
        acc = join_groups(rows @ columns) + 0.0  # exact, and never -0
        return acc * (scales * case.inputs[1].scales) + bias_of(case)

    def dynamic_bound(self, case: Case) -> tuple[Floats, Floats]:
        """A bound that holds for any quantizer, and how far apart the results of two quantizers may be."""
        rows, columns, bias = self.factors_of(case)
        moved = self.input_steps(case)
        shift = moved * np.abs(columns).sum(axis=1).ravel()
        product = np.abs(join_groups(rows @ columns)) + shift
        if case.inputs[1].dtype == "int4":  # a kernel may add up to 8 to each weight, and take that off again in floats
            inputs = np.abs(rows.sum(axis=2)).T.repeat(columns.shape[2], axis=1) + moved * rows.shape[2]
            product += 2 * 8 * inputs
        scales = case.inputs[1].scales
        return dynamic.bound(product * scales, bias), 2 * shift * scales

    def _clamped_by_chance(self, case: Case, apart: Floats) -> Floats:
        """The judge takes what the activation cuts off the golden result away from the bound. Give back as much of that
        as another quantizer, whose result is at most so far `apart`, may not have cut off.
        """
        golden = self.dynamic_sums(case, self.arithmetic(case))
        back: Floats = np.minimum(np.abs(golden - self.activate(golden, case, USUAL)), apart)
        return back

    def bound(self, case: Case) -> Floats:
        if is_dynamic(case):
            bound, apart = self.dynamic_bound(case)
            return self.arrange(bound + self._clamped_by_chance(case, apart), case)
        count = self.products(case) + len(case.inputs) - 2
        return self.arrange(sum_bound(count, products.moment(self, case, np.abs)), case)

    def products(self, case: Case) -> Ints | int:
        """How many products each `[position, output channel]` sums. A row may be longer, and filled up with zeros."""
        return self.terms(case)

    def refinement(self, case: Case) -> Refinement | None:
        if (count := self.terms(case) + len(case.inputs) - 2) <= sums.SHORT or is_dynamic(case):
            return None
        total = self.accumulators(case)
        magnitude, squares = (products.moment(self, case, function) for function in (np.abs, np.square))
        least = self.arrange(sums.least_long_sum_bound(count, total, magnitude, squares), case)
        terms_at = self.summands(case)
        return Refinement(least, lambda elements: sums.long_sum_bounds(map(terms_at, sums.in_parts(elements, count))))

    def summands(self, case: Case) -> Callable[[Ints], Floats]:
        factors = cache(lambda: products.Factors(self, case))  # few cases have an element that needs them
        channels = self.output_channels(case)
        places = self.arrange(np.arange(case.output.size).reshape(-1, channels), case).ravel()

        def terms_at(elements: Ints) -> Floats:
            position, channel = np.divmod(places[elements], channels)
            terms = factors().terms(position, channel)
            return np.column_stack([terms, bias_of(case)[channel]]) if len(case.inputs) == 3 else terms

        return terms_at

    def in_floats(self, case: Case) -> Case | None:
        x, weights, *bias = case.inputs
        if not weights.is_quantized or stated_multipliers(case) is not None:
            return None
        of_bias = (b.wide * (1 if x.is_float else x.scales * weights.scales) for b in bias)
        inputs = tuple(map(via_float.as_floats, case.inputs, [x.real, self._real_weights(case), *of_bias]))
        return replace(case, inputs=inputs, outputs=(via_float.as_floats(case.output),))

    def _real_weights(self, case: Case) -> Floats:
        weights = case.inputs[1]
        if weights.quantization.is_per_tensor or weights.block_size:
            return weights.real
        channel = self._channel_of_each_weight(case)
        scales, zero_points = (each[channel % len(each)] for each in (weights.scales, weights.zero_points))
        return np.asarray((weights.wide - zero_points) * scales)

    def _channel_of_each_weight(self, case: Case) -> Ints:
        weights = case.inputs[1]
        places = self.columns(case.with_input(1, weights.with_values(np.arange(weights.size).reshape(weights.shape))))
        channels = np.empty(weights.size, np.int64)
        channels[places] = np.arange(places.shape[1])
        return channels.reshape(weights.shape)

    def propagated_error(self, case: Case, errors: Sequence[Floats]) -> Floats:
        return via_float.moved_products(self.usual_output, case, errors)

    def factors_of(self, case: Case) -> tuple[Floats, Floats, Array]:
        """`[group, position, k]` and `[group, k, channel of the group]`, less their zero points, and the bias."""
        factors = products.Factors(self, case)
        return factors.centred(self.rows(case)), factors.columns, bias_of(case)

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        return multipliers_of(case, arithmetic, case.inputs[0].scales, case.inputs[1].scales, case.output.scales)

    def arithmetic(self, case: Case) -> Arithmetic:
        if is_dynamic(case):
            return dynamic.golden_arithmetic(asymmetric=self.quantizes_asymmetrically(case))
        return _WIDE_ACCUMULATOR if case.output.dtype == "int16" and case.inputs[-1].dtype != "int32" else USUAL

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return (
            *((RESCALE, MULTIPLIER) if case.output.is_quantized else ()),
            *((INPUT_QUANTIZER,) if is_dynamic(case) else ()),
            *clamp_steps(case.output, self.activation(case)),
        )

    def terms(self, case: Case) -> int:
        return case.inputs[1].size // self.output_channels(case)

    def real(self, case: Case) -> Floats:
        real: Floats = self.accumulators(case) * (case.inputs[0].scales * case.inputs[1].scales)
        return real

    def check_types(self, case: Case) -> None:
        x = case.inputs[0]
        super().check_types(case)
        allowed = [each if _is_float(each) else f"quantized {each}" for each in self.weight_types[x.dtype]]
        rules.require_type(case, allowed, 1, self.inputs[1].name)
        rules.require_symmetric_int16(case)
        if len(case.inputs) == 3 and (found := case.inputs[2].dtype) not in BIAS_TYPES[x.dtype]:
            message = f"the bias of {x.dtype} {self.name} is {' or '.join(BIAS_TYPES[x.dtype])}, not {found}"
            raise InvalidCase(message, "inputs", 2, "dtype")

    def check_channels(self, case: Case) -> None:
        """Call it last, once the shapes are known to fit."""
        channels = self.output_channels(case)
        for position, tensor in enumerate(case.inputs[1:], 1):
            for name, value in (("scale", tensor.scale), ("zero_point", tensor.zero_point)):
                if isinstance(value, tuple) and len(value) != channels and not tensor.block_size:
                    message = f"{name} has {len(value)} entries for {channels} output channels; give one, or one each"
                    raise InvalidCase(message, "inputs", position, name)
        if len(case.inputs) == 3:
            _check_bias(*case.inputs, channels=channels)
        stated_rescale.check(case, (1, channels) if self.inputs[1].quantized is Quantized.AS_WEIGHTS else [1])
        if is_dynamic(case):
            dynamic.check(case, None if case.inputs[0].data is None else self.items(case))
        count = math.prod(self.output_shape(case)) * self.terms(case)
        rules.require_within(count, MAX_PRODUCTS, "multiplications", "inputs")

    def operand_axes(self) -> Mapping[str, Parameter]:
        return {}  # `axes` says it all

    def aim(self, case: Case, drawn: Drawn, rng: RandomGenerator, *, fine: bool) -> Case:
        """Move the bias if it was drawn, else the output's scale if that was."""
        if fine and drawn.scales[1] and self.arithmetic(case)[RESCALE] is short_multiplier:
            case, drawn = with_tied_weights(case, rng), replace(drawn, output_scale=False)  # that scale must now stay
        if len(case.inputs) == 3 and drawn.values[2]:
            golden = self.arithmetic(case)
            return with_aimed_bias(case, self.accumulators(case), self.multipliers(case, golden), golden[RESCALE], rng)
        return super().aim(case, drawn, rng, fine=fine)

    def features(self) -> Sequence[Features]:
        least_weight = measure("least_weight", NUMBER, lambda case: float(case.inputs[1].wide.min()))
        return [*super().features(), Features(_FEATURES, self._weight_features), least_weight, LARGEST_WEIGHT]

    def _weight_features(self, case: Case) -> Values:
        _, weights, *bias = case.inputs
        found: dict[str, Value] = {
            "bias": bias[0].dtype if bias else "none",
            "weights_dtype": weights.dtype,
            "terms": self.terms(case),
            "odd_terms": self.terms(case) % 2 == 1,
            "output_channels": self.output_channels(case),
        }
        if weights.is_quantized:
            found["per_channel"] = isinstance(weights.scale, tuple)
            found["weight_zero_point"] = bool(weights.zero_points.any())
        return found

    def misreadings(self) -> Mapping[str, Edit]:
        return {**super().misreadings(), **WEIGHT_MISREADINGS}

    def reads(self, case: Case, element: Element, place: Place, arithmetic: Arithmetic) -> Reads:
        if not is_dynamic(case):
            return self._products_read(case, element, place)
        whole, scales = self.quantized(case, arithmetic)
        reads, weights = self._products_read(whole, element, place), case.inputs[1]
        if weights.block_size:
            of_blocks = weights.scales.reshape(weights.shape[0], -1)[place.index[1]].tolist()
            weight_scales = f"{', '.join(map(stored, of_blocks))}, each for the sum of {weights.block_size} products"
        else:
            weight_scales = stored(place.of(weights.scales))
        lines = [
            ("input", f"quantized by {arithmetic[INPUT_QUANTIZER].__name__}, and shown less its zero point"),
            *reads.lines,
            ("scales", f"{stored(place.of(scales))} · {weight_scales}"),
            *(("bias", stored(place.of(b.values))) for b in case.inputs[2:]),
        ]
        return Reads(reads.table, lines)

    def _products_read(self, case: Case, element: Element, place: Place) -> Reads:
        (x, weights, *bias), (position, channel) = case.inputs, place.index
        rows = self.rows(case)
        group = channel // (place.shape[1] // len(rows))
        values, factors = rows[group, position].tolist(), widen(self.columns(case)[:, channel]).tolist()
        heading, positions = self.row_positions(case, element, group, position)
        zx, zw = int(x.zero_points[0]), place.of(weights.zero_points)
        terms = [(value - zx) * (factor - zw) for value, factor in zip(values, factors, strict=True)]
        table = [(heading, "stored", *less_zero_point(zx), "weight", *less_zero_point(zw), "product", "")]
        for (at, note), value, factor, term in zip(positions, values, factors, terms, strict=True):
            left, right = (stored(value), *less_zero_point(zx, value)), (stored(factor), *less_zero_point(zw, factor))
            table.append((at, *left, *right, wide(term), note))
        return Reads(table, [("sum", wide(sum(terms))), *(("bias", stored(place.of(b.values))) for b in bias)])

    def row_positions(self, case: Case, element: Element, group: int, row: int) -> tuple[str, list[tuple[str, str]]]:
        """A heading, and for each entry of a row its index in x and a note."""
        length = self.terms(case)
        return "x at", [(str(list(unravel(row * length + k, case.inputs[0].shape))), "") for k in range(length)]

    def isolated(self, case: Case, wrong: Element) -> Iterator[Case]:
        """Propose the wrong element's accumulator as the bias of one product of 0, which is all that is requantized."""
        (x, weights, *bias), y = case.inputs, case.output
        if not y.is_quantized:
            return
        acc = self.arrange(self.accumulators(case), case)[wrong.at]
        dtype = bias[0].dtype if bias else BIAS_TYPES[x.dtype][0]
        if DTYPES[dtype].bounds[0] <= acc <= DTYPES[dtype].bounds[1]:
            channel = wrong.at[y.layout.index("C") if y.layout else -1]
            one = weights.with_values(np.ones((1,) * len(weights.shape), weights.dtype))
            inputs = (
                x.with_values(np.full((1,) * len(x.shape), x.zero_point, x.dtype)),
                one.with_quantization(weights.quantization.take([channel])),
                Tensor(dtype, (1,), np.array([acc], dtype)),
            )
            yield replace(stated_rescale.of_channel(case, channel), inputs=inputs)


def with_weights(x: Tensor, shape: Shape, layout: str | None, channels: int, row: Row) -> tuple[Tensor, ...]:
    """Build a row's inputs: x, the weights and, if the row has one, the bias."""
    rules.require_within(math.prod(shape), rules.MAX_ELEMENTS, "weights")
    if (dtype := row.get("weights_dtype", "usual")) == "usual":
        dtype = WEIGHT_TYPES.get(x.dtype, ("int8",))[0]
    if (x.dtype, dtype) == ("uint8", "int8"):
        raise InvalidCase("a matrix gives uint8 inputs uint8 weights; state a case for int8 ones")
    if x.is_float and not _is_float(dtype):
        dynamic.check_row(row)
    scale = None if _is_float(dtype) else (1.0,) * channels if row["per_channel"] and channels > 1 else 1.0
    weights = Tensor(dtype, shape, scale=scale, layout=layout)
    bias_type = "int32" if row["bias"] == "int32" else BIAS_TYPES.get(x.dtype, ("int32",))[0]
    return (x, weights, Tensor(bias_type, (channels,))) if row["bias"] else (x, weights)


def _is_float(dtype: str) -> bool:
    return DTYPES[dtype].kind == "float"


def _check_bias(x: Tensor, weights: Tensor, bias: Tensor, channels: int) -> None:
    if bias.shape != (channels,):
        message = f"the bias has shape {list(bias.shape)}; it needs [{channels}], one value for each output channel"
        raise InvalidCase(message, "inputs", 2, "shape")
    if bias.is_quantized and (
        bias.zero_points.any() or not np.allclose(bias.scales, x.scales * weights.scales, 0.01, 0)
    ):
        message = "a bias has the product of the input's and the weights' scales, and zero point 0; leave both out"
        raise InvalidCase(message, "inputs", 2, "scale")
