"""fully_connected: each row of x times each row of the weights."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.scaling.dynamic import BLOCK_SCALES, INPUT_QUANTIZER
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops import rules, stated_rescale
from opconform.ops.activation import ACTIVATION
from opconform.ops.aiming import Drawn
from opconform.ops.features import OFFSET, Features, statement
from opconform.ops.operands import BLOCK_SIZE
from opconform.ops.parameters import Row, count
from opconform.ops.sampling import Sampler
from opconform.ops.weighted import (
    LAYER_TYPES,
    WEIGHT_AXES,
    WEIGHTS_DTYPE,
    Weighted,
    bias_of,
    blocks,
    weighted_inputs,
    with_weights,
)
from opconform.ops.weighted.dynamic import ASYMMETRIC_INPUT, is_asymmetric


def _row_length(sampler: Sampler) -> int | None:
    return sampler.divisor(math.prod(sampler.shape)) if sampler.chance(0.2) else None


def _block_size(sampler: Sampler) -> int | None:
    length = sampler.row["row_length"] or (sampler.shape or (1,))[-1]
    is_wanted = sampler.row["dtype"] == "float32" and sampler.chance(0.3)
    return (32 if length % 32 == 0 else sampler.divisor(length)) if is_wanted else None


class FullyConnected(Weighted):
    name = "fully_connected"
    summary = "x · weightsᵀ + bias"
    inputs = weighted_inputs("weights", in_blocks=True)
    factors = ("x", "weights")
    types = LAYER_TYPES
    ranks = (1, rules.MAX_RANK)
    attributes = {"activation": ACTIVATION, "asymmetric_input": ASYMMETRIC_INPUT, **stated_rescale.ATTRIBUTES}
    axes = {
        "units": count(1, Sampler.length),
        "row_length": count(None, _row_length),
        **WEIGHT_AXES,
        "weights_dtype": WEIGHTS_DTYPE,
        "weights_block_size": replace(BLOCK_SIZE, draw=_block_size),
    }

    def check(self, case: Case) -> None:
        rules.require_rank(case, 2, 2, position=1)
        x, weights = case.inputs[:2]
        if x.size % weights.shape[1]:
            message = f"{x.size} inputs make no whole rows of {weights.shape[1]}; the weights are [out, in]"
            raise InvalidCase(message, "inputs", 1, "shape")
        if weights.block_size:
            blocks.check(case)
        self.check_channels(case)

    def output_shape(self, case: Case) -> Shape:
        """x's leading axes stay if its last is one row, unless the output is declared as `[rows, out]`."""
        x, (units, length) = case.inputs[0], case.inputs[1].shape
        flat = (x.size // length, units)
        return flat if x.shape[-1] != length or case.output.shape == flat else (*x.shape[:-1], units)

    def output_channels(self, case: Case) -> int:
        return case.inputs[1].shape[0]

    def rows(self, case: Case) -> Array:
        return case.inputs[0].values.reshape(1, -1, case.inputs[1].shape[1])

    def columns(self, case: Case) -> Array:
        return case.inputs[1].values.T

    def item_length(self, case: Case) -> int:
        return case.inputs[1].shape[1]

    def quantizes_asymmetrically(self, case: Case) -> bool:
        return is_asymmetric(case) or bool(case.inputs[1].block_size)

    def dynamic_sums(self, case: Case, arithmetic: Arithmetic) -> Floats:
        if not (weights := case.inputs[1]).block_size:
            return super().dynamic_sums(case, arithmetic)
        whole, scales = arithmetic[INPUT_QUANTIZER](self.items(case))
        return blocks.sums(whole, weights, arithmetic[BLOCK_SCALES](blocks.scales_of(weights))) * scales + bias_of(case)

    def dynamic_bound(self, case: Case) -> tuple[Floats, Floats]:
        if not (weights := case.inputs[1]).block_size:
            return super().dynamic_bound(case)
        return blocks.bound(self.items(case), weights, bias_of(case), self.input_steps(case))

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return (*super().steps(case), *([BLOCK_SCALES] if case.inputs[1].block_size else []))

    def features(self) -> Sequence[Features]:
        of_blocks = Features({"block_size": OFFSET}, lambda case: {"block_size": case.inputs[1].block_size or 0})
        cut = Features(
            {"rows_are_cut": statement("the last axis of x is not one row", "the last axis of x is one row", 0)},
            lambda case: {"rows_are_cut": case.inputs[0].shape[-1] != self.terms(case)},
        )
        return [*super().features(), of_blocks, cut]

    def matrix_inputs(self, x: Tensor, row: Row) -> tuple[Tensor, ...]:
        length = row["row_length"] or (x.shape[-1] if x.shape else 1)
        x, weights, *bias = with_weights(x, (row["units"], length), None, row["units"], row)
        if row["weights_block_size"] and weights.is_quantized:
            weights = blocks.in_blocks(weights, row["weights_block_size"])
        return x, weights, *bias

    def conditioned(self, case: Case, drawn: Drawn) -> Case:
        is_drawn = case.inputs[1].block_size and drawn.scales[1]
        return case.with_input(1, blocks.with_float16_scales(case.inputs[1])) if is_drawn else case


OPERATORS = (FullyConnected(),)
