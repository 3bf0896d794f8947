"""The matrix product of a weighted operator, taken a block of rows at a time so that it stays in the cache."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from opconform.arithmetic.floats import ordered_matmul, quick_matmul
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Ints, Tensor

if TYPE_CHECKING:
    from opconform.ops.weighted import Weighted

_VALUES_AT_ONCE = 2**17
_LEAST_ROWS = 64  # in a block, to make up for reading all columns again
_FEW_PRODUCTS = 2**16  # up to here, adding in order is the quicker way


@dataclass(frozen=True)
class _Product:
    """A case, equal to any other that differs from it only in what comes after the sums."""

    op: "Weighted"
    inputs: tuple[Tensor, ...]
    attributes: str
    case: Case = field(compare=False)


class Factors:
    """A case's rows and columns as float64, less their zero points."""

    def __init__(self, op: "Weighted", case: Case) -> None:
        self._op, self._case = op, case
        self._positions = case.output.size // op.output_channels(case)

    @cached_property
    def _read(self) -> Callable[[Ints], Array]:
        return self._op.row_reader(self._case)

    @cached_property
    def columns(self) -> Floats:
        """`[group, k, channel of the group]`."""
        columns = np.subtract(self._op.columns(self._case), self._case.inputs[1].zero_points, dtype=np.float64)
        return columns.reshape(len(columns), self._op.row_groups(self._case), -1).transpose(1, 0, 2)

    def centred(self, rows: Array) -> Floats:
        zero_point = self._case.inputs[0].zero_point
        return np.subtract(rows, zero_point, dtype=np.float64) if zero_point else np.asarray(rows, np.float64)

    def blocks(self) -> Iterator[Floats]:
        """Yield `[group, position, k]` for a run of positions after another."""
        step = max(_LEAST_ROWS, _VALUES_AT_ONCE // self.columns[..., 0].size)
        if step >= self._positions:
            yield self.centred(self._op.rows(self._case))
            return
        for start in range(0, self._positions, step):
            yield self.centred(self._read(np.arange(start, min(start + step, self._positions))))

    def terms(self, positions: Ints, channels: Ints) -> Floats:
        """`[element, k]`: the products of some output elements."""
        group, column = np.divmod(channels, self.columns.shape[2])
        distinct, places = np.unique(positions, return_inverse=True)
        return self.centred(self._read(distinct)[group, places]) * self.columns[group, :, column]


def accumulators(op: "Weighted", case: Case) -> Array:
    """`[position, output channel]`: the sums with their bias, as float64 or int64. They must not be changed."""
    attributes = repr([value for name, value in case.attrs.items() if name != op.activation_attribute])
    return _remembered(_Product(op, case.inputs, attributes, case))


@lru_cache(maxsize=1)  # each profile asks in turn, and so does the bound
def _remembered(product: _Product) -> Array:
    sums = _sums(product.op, product.case)
    sums.setflags(write=False)
    return sums


def _sums(op: "Weighted", case: Case) -> Array:
    factors, bias = Factors(op, case), bias_of(case)
    columns = factors.columns
    if not case.output.is_float:  # exact: within the limits, sums stay below 2^53
        return _joined(rows @ columns for rows in factors.blocks()).astype(np.int64) + bias
    if op.work(case) <= _FEW_PRODUCTS:
        return _joined(ordered_matmul(rows, columns) for rows in factors.blocks()) + bias
    by_group = np.broadcast_to(bias.astype(np.float64), op.output_channels(case)).reshape(len(columns), 1, -1)
    return _joined(quick_matmul(rows, columns, by_group) for rows in factors.blocks())


@lru_cache(maxsize=2)  # `bound` and `refinement` ask in turn
def moment(op: "Weighted", case: Case, function: Callable[[Array], Array]) -> Floats:
    """`[position, output channel]`: Σ function(term) in any order, for a function that keeps products, as |t| does."""
    factors = Factors(op, case)
    columns = function(factors.columns)
    total: Floats = _joined(function(rows) @ columns for rows in factors.blocks()) + function(bias_of(case))
    return total


def bias_of(case: Case) -> Array:
    return case.inputs[2].wide if len(case.inputs) == 3 else np.zeros(1, np.int64)


def join_groups(values: Array) -> Array:
    """From `[group, position, channel of the group]` to `[position, output channel]`."""
    return values.transpose(1, 0, 2).reshape(values.shape[1], -1)


def _joined(blocks: Iterable[Floats]) -> Floats:
    return np.concatenate([join_groups(block) for block in blocks])
