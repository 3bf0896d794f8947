"""fully_connected: each row of x times each row of the weights."""

import math
from typing import Any

from opconform.core.case import Case
from opconform.core.tensor import Array, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.activation import ACTIVATION
from opconform.ops.parameters import Parameter, Row, count
from opconform.ops.sampling import Sampler
from opconform.ops.weighted import LAYER_TYPES, WEIGHT_AXES, WEIGHTS_DTYPE, Weighted, weighted_inputs, with_weights
from opconform.ops.weighted.dynamic import is_dynamic


def _row_length(sampler: Sampler) -> int | None:
    return sampler.divisor(math.prod(sampler.shape)) if sampler.chance(0.2) else None


class _AsymmetricInput(Parameter):
    """It is True or None, and None in every layer that does not quantize its input."""

    def completed(self, value: Any, case: Case) -> Any:
        return True if value and is_dynamic(case) else None


class FullyConnected(Weighted):
    name = "fully_connected"
    summary = "x · weightsᵀ + bias"
    inputs = weighted_inputs("weights")
    factors = ("x", "weights")
    types = LAYER_TYPES
    ranks = (1, rules.MAX_RANK)
    attributes = {"activation": ACTIVATION, "asymmetric_input": _AsymmetricInput(bool | None, None, "true or false")}
    axes = {
        "units": count(1, Sampler.length),
        "row_length": count(None, _row_length),
        **WEIGHT_AXES,
        "weights_dtype": WEIGHTS_DTYPE,
    }

    def check(self, case: Case) -> None:
        rules.require_rank(case, 2, 2, position=1)
        x, weights = case.inputs[:2]
        if x.size % weights.shape[1]:
            message = f"{x.size} inputs make no whole rows of {weights.shape[1]}; the weights are [out, in]"
            raise InvalidCase(message, "inputs", 1, "shape")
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
        return bool(case.attrs.get("asymmetric_input"))

    def matrix_inputs(self, x: Tensor, row: Row) -> tuple[Tensor, ...]:
        length = row["row_length"] or (x.shape[-1] if x.shape else 1)
        return with_weights(x, (row["units"], length), None, row["units"], row)


OPERATORS = (FullyConnected(),)
