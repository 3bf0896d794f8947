"""Further matrix products: with factors and an addend, of plain integers, and with weights of a few bits.

dynamic_quantize makes the integers of the second.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.floats import sum_bound
from opconform.arithmetic.scaling.dynamic import RANGE_QUANTIZER
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.base import Operator
from opconform.ops.elementwise import broadcast_shape
from opconform.ops.features import Feature, Features, Values
from opconform.ops.misreadings import Edit, attribute_as
from opconform.ops.parameters import Parameter, Row, choice, count, flag, real
from opconform.ops.recurrent import product
from opconform.ops.sampling import Sampler
from opconform.ops.signature import Operand, Output, Quantized
from opconform.ops.weighted import LARGEST_WEIGHT, MAX_PRODUCTS, dynamic

_BYTES = ("uint8", "int8")
_COLUMNS = count(3, Sampler.length)


_LENGTHS = {
    name: Feature(counts=True, priority=8, called=f"the number of {name}") for name in ("rows", "columns", "terms")
}


class Product(Operator):
    """The last axis of the first input holds the terms, unless a subclass says otherwise."""

    def terms(self, case: Case) -> int:
        return case.inputs[0].shape[-1]

    def require_few_products(self, case: Case) -> None:
        rules.require_within(
            math.prod(self.output_shape(case)) * self.terms(case), MAX_PRODUCTS, "multiplications", "inputs"
        )

    def operand_axes(self) -> Mapping[str, Parameter]:
        return {}

    def features(self) -> Sequence[Features]:
        return [*super().features(), Features(_LENGTHS, self._lengths)]

    def _lengths(self, case: Case) -> Values:
        *_, rows, columns = (1, *case.output.shape)
        return {"rows": rows, "columns": columns, "terms": self.terms(case)}


class ScaledMatmul(Product):
    name = "scaled_matmul"
    summary = "alpha · a · b + beta · c, for two matrices and an addend that broadcasts"
    inputs = (Operand("a"), Operand("b"), Operand("c", optional=True))
    types = ("float32",)
    ranks = (2, 2)
    attributes = {"transpose_a": flag(False), "transpose_b": flag(False), "alpha": real(1), "beta": real(1)}
    axes = {"columns": _COLUMNS, "addend": choice("row", "none", "scalar", "column", "matrix")}

    def _shapes(self, case: Case) -> list[Shape]:
        return [
            x.shape[:: -1 if case.attrs[f"transpose_{name}"] else 1] for name, x in zip("ab", case.inputs, strict=False)
        ]

    def terms(self, case: Case) -> int:
        return self._shapes(case)[0][1]

    def check(self, case: Case) -> None:
        rules.require_rank(case, 2, 2, position=1)
        (_, terms), (rows, _) = self._shapes(case)
        if terms != rows:
            raise InvalidCase(f"a has {terms} columns, and b has {rows} rows; make them equal", "inputs", 1, "shape")
        shape = self.output_shape(case)
        if case.inputs[2:] and broadcast_shape([shape, shape, case.inputs[2].shape]) != shape:
            raise InvalidCase(f"c must broadcast to {list(shape)}", "inputs", 2, "shape")
        self.require_few_products(case)

    def output_shape(self, case: Case) -> Shape:
        (rows, _), (_, columns) = self._shapes(case)
        return rows, columns

    def _parts(self, case: Case) -> tuple[Floats, Floats, Floats]:
        a, b = (
            x.wide.T if case.attrs[f"transpose_{name}"] else x.wide for name, x in zip("ab", case.inputs, strict=False)
        )
        return a, b, case.attrs["beta"] * case.inputs[2].wide if case.inputs[2:] else np.zeros(())

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        a, b, addend = self._parts(case)
        return np.asarray(case.attrs["alpha"] * product(a, b.T) + addend)

    def bound(self, case: Case) -> Floats:
        a, b, addend = self._parts(case)
        return sum_bound(len(b) + 2, abs(case.attrs["alpha"]) * (np.abs(a) @ np.abs(b)) + np.abs(addend))

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor | None]:
        """`shape` is a's before any transposition."""
        if len(x.shape) != 2:
            raise InvalidCase("scaled_matmul takes a shape of 2 axes", "inputs", 0, "shape")
        (rows, terms), columns = x.shape, row["columns"]
        addends = {"row": (columns,), "scalar": (), "column": (rows, 1), "matrix": (rows, columns)}
        a, b = (
            replace(x, shape=shape[:: -1 if row[f"transpose_{name}"] else 1])
            for name, shape in (("a", x.shape), ("b", (terms, columns)))
        )
        return a, b, replace(x, shape=addends[row["addend"]]) if row["addend"] in addends else None

    def misreadings(self) -> Mapping[str, Edit]:
        return {"alpha is ignored": attribute_as("alpha", 1.0), "beta is ignored": attribute_as("beta", 1.0)}


class MatmulInteger(Product):
    name = "matmul_integer"
    summary = "(a − a_zero) · (b − b_zero) in 32 bits, for each pair of matrices"
    aliases = ("matmulinteger",)
    inputs = (
        Operand("a", Quantized.NEVER),
        Operand("b", Quantized.NEVER, _BYTES),
        Operand("a_zero", Quantized.NEVER, _BYTES, optional=True),
        Operand("b_zero", Quantized.NEVER, _BYTES, optional=True),
    )
    outputs = (Output(quantized=Quantized.NEVER, types=("int32",)),)
    types = _BYTES
    ranks = (2, rules.MAX_RANK)
    axes = {
        "columns": _COLUMNS,
        "b_dtype": choice(*_BYTES),
        "zeros": choice("both", "none", "a", "by_column"),
        "constant_b": flag(True),
    }

    def check(self, case: Case) -> None:
        a, b = case.inputs[:2]
        rules.require_rank(case, *self.ranks, position=1)
        if a.shape[-1] != b.shape[-2]:
            raise InvalidCase(
                f"a has {a.shape[-1]} columns, and b has {b.shape[-2]} rows; make them equal", "inputs", 1, "shape"
            )
        rules.require_within(a.shape[-1], 2**15, "terms", "inputs")  # so that no sum leaves int32
        for name, x, shapes in (("a_zero", a, [()]), ("b_zero", b, [(), b.shape[-1:]])):
            if (zero := self.input(case, name)) and (zero.dtype != x.dtype or zero.shape not in shapes):
                raise InvalidCase(f"{name} is one {x.dtype}{', or one for each column' * (x is b)}", "inputs")
        self.require_few_products(case)

    def output_shape(self, case: Case) -> Shape:
        a, b = case.inputs[:2]
        return (*broadcast_shape([a.shape[:-2], b.shape[:-2]]), a.shape[-2], b.shape[-1])

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        zeros = (zero.wide if (zero := self.input(case, name)) else 0 for name in ("a_zero", "b_zero"))
        a, b = (np.subtract(x.values, zero, dtype=np.float64) for x, zero in zip(case.inputs, zeros, strict=False))
        return np.asarray(a @ b, np.int64)  # exact, far below 2^53

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor | None]:
        a, zeros = Tensor(x.dtype, x.shape), row["zeros"]
        b = Tensor(row["b_dtype"], (*x.shape[-1:], row["columns"]), constant=row["constant_b"])
        b_zero = replace(b, shape=b.shape[-1:] if zeros == "by_column" else ())
        return (
            a,
            b,
            None if zeros == "none" else replace(a, shape=()),
            b_zero if zeros in ("both", "by_column") else None,
        )

    def features(self) -> Sequence[Features]:
        of_b = Features({"weights_dtype": Feature(_BYTES)}, lambda case: {"weights_dtype": case.inputs[1].dtype})
        return [*super().features(), of_b, LARGEST_WEIGHT]

    def misreadings(self) -> Mapping[str, Edit]:
        return {"a zero point is ignored": self._without_zeros}

    def _without_zeros(self, case: Case) -> Iterator[Case]:
        for position, zero in enumerate(case.inputs[2:], 2):
            yield case.with_input(position, zero.with_values(np.zeros_like(zero.values)))


def _stored_range(case: Case) -> tuple[int, int]:
    return 0, 2 ** int(case.attrs["bits"]) - 1


class MatmulNbits(Product):
    """The weights are `[column, term]`, one to a byte. Their scales and zero points are `[column, block]`."""

    name = "matmul_nbits"
    summary = "x · ((weights − zeros) · scales)ᵀ + bias, with a scale for each block of a column's terms"
    aliases = ("matmulnbits",)
    inputs = (
        Operand("x"),
        Operand("weights", Quantized.NEVER, ("uint8",), _stored_range, constant=True),
        Operand("scales", constant=True),
        Operand("zeros", Quantized.NEVER, ("uint8",), _stored_range, optional=True, constant=True),
        Operand("bias", optional=True, constant=True),
    )
    types = ("float32",)
    ranks = (1, rules.MAX_RANK)
    attributes = {
        "bits": Parameter(Annotated[int, Field(ge=2, le=8)], 4, "2 to 8", least=2, draw=lambda s: s.pick((4, 4, 8, 2))),
        "block_size": count(32, lambda sampler: sampler.pick((16, 32, 32, 64, 128))),
        "int8_input": flag(False),  # a kernel may round each block of x to 8 bits
    }
    axes = {"columns": _COLUMNS, "zeros": flag(False), "bias": flag(False)}

    def _shapes(self, terms: int, columns: int, block_size: int) -> dict[str, Shape]:
        blocks = (columns, -(-terms // block_size))
        return {"weights": (columns, terms), "scales": blocks, "zeros": blocks, "bias": (columns,)}

    def check(self, case: Case) -> None:
        rules.require_rank(case, 2, 2, position=1)
        shapes = self._shapes(self.terms(case), case.inputs[1].shape[0], case.attrs["block_size"])
        for position, (operand, x) in enumerate(zip(self.operands(case), case.inputs, strict=True)):
            if x.shape != shapes.get(operand.name, x.shape):
                message = f"{operand.name} has shape {list(x.shape)}; give it {list(shapes[operand.name])}"
                raise InvalidCase(message, "inputs", position, "shape")
        self.require_few_products(case)

    def output_shape(self, case: Case) -> Shape:
        return (*case.inputs[0].shape[:-1], case.inputs[1].shape[0])

    def _parts(self, case: Case) -> tuple[Floats, Floats, Floats, Floats]:
        """The rows of x, each weight's zero point and scale, and the bias."""
        zeros, bias = self.input(case, "zeros"), self.input(case, "bias")
        blocks = np.arange(self.terms(case)) // case.attrs["block_size"]
        middle = np.array(2.0 ** (case.attrs["bits"] - 1))
        rows = case.inputs[0].wide.reshape(-1, len(blocks))
        return (
            rows,
            zeros.wide[:, blocks] if zeros else middle,
            case.inputs[2].wide[:, blocks],
            bias.wide if bias else np.zeros(()),
        )

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        rows, zeros, scales, bias = self._parts(case)
        return np.asarray(product(rows, (case.inputs[1].wide - zeros) * scales) + bias).reshape(case.output.shape)

    def bound(self, case: Case) -> Floats:
        """A kernel may multiply by the stored weights, and take the zero points' share off afterwards."""
        rows, zeros, scales, bias = self._parts(case)
        stored, size = case.inputs[1].wide, case.attrs["block_size"]
        bound = sum_bound(rows.shape[1] + 4, np.abs(rows) @ ((stored + zeros) * np.abs(scales)).T + np.abs(bias))
        if case.attrs["int8_input"]:
            largest = np.maximum.reduceat(np.abs(rows), np.arange(0, rows.shape[1], size), axis=1)
            half_steps = largest[:, np.arange(rows.shape[1]) // size] / 254
            bound = bound + half_steps @ np.abs((stored - zeros) * scales).T
        return bound.reshape(case.output.shape)

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor | None]:
        shapes = self._shapes((1, *x.shape)[-1], row["columns"], row["block_size"])
        made = [
            Tensor(each.types[0] if each.types else x.dtype, shapes[each.name], constant=True)
            for each in self.inputs[1:]
        ]
        return [x, *(y if row.get(each.name, True) else None for each, y in zip(self.inputs[1:], made, strict=True))]


class DynamicQuantize(Operator):
    name = "dynamic_quantize"
    summary = "x as uint8 over its own range, which takes in 0, with that scale and zero point; ties go to even"
    aliases = ("dynamicquantizelinear",)
    outputs = (
        Output(quantized=Quantized.NEVER, types=("uint8",)),
        Output("step", Quantized.NEVER, ("float32",)),
        Output("zero", Quantized.NEVER, ("uint8",)),
    )
    types = ("float32",)

    def check(self, case: Case) -> None:
        if case.inputs[0].data is not None:
            dynamic.check_items(case.inputs[0].values.reshape(1, -1))

    def output_shapes(self, case: Case) -> Sequence[Shape]:
        return [case.inputs[0].shape, (), ()]

    def reference(self, case: Case, arithmetic: Arithmetic) -> Sequence[Array]:
        x = case.inputs[0].values
        steps, step, zero = arithmetic[RANGE_QUANTIZER](x, x.min(initial=0), x.max(initial=0))
        zero = np.rint(np.nan_to_num(zero).clip(0, 255))
        quantized = np.clip(np.rint(np.nan_to_num(steps)) + zero, 0, 255)
        return [quantized.astype(np.int64), np.array(step, np.float64), np.array(zero, np.int64)]

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return (RANGE_QUANTIZER,)


OPERATORS = (ScaledMatmul(), MatmulInteger(), MatmulNbits(), DynamicQuantize())
