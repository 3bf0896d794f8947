"""From one row of a matrix to a case template with its id."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import chain, repeat
from typing import Any

from opconform import ops
from opconform.core.case import Case, Tolerance
from opconform.core.dtypes import DTYPES
from opconform.core.tensor import CHANNELS_FIRST, CHANNELS_LAST, Tensor
from opconform.errors import InvalidCase
from opconform.generate.template import CaseTemplate, Distribution
from opconform.ops.base import Like, Operand, Operator, Quantized
from opconform.ops.describe import stated_attributes
from opconform.ops.operands import matrix_outputs
from opconform.ops.parameters import Row
from opconform.ops.signature import Output
from opconform.spec.kinds import check_value_ranges
from opconform.text import canonical_json


def template_of_row(spec: str, op: Operator, row: Row, tolerances: tuple[Tolerance, ...]) -> CaseTemplate:
    """Raises `InvalidCase`. Axes that mean nothing in this row, such as a float's scale, leave no trace."""
    built = op.matrix_inputs(_main_input(op, row), row)
    if row.get("others_constant"):
        built = [x and replace(x, constant=x.constant or place != op.main_place) for place, x in enumerate(built)]
    declared = chain(op.inputs, repeat(op.inputs[-1]))  # the last may be variadic
    pairs = [_input(operand, row, x) if x else None for operand, x in zip(declared, built, strict=False)]
    attrs = {
        name: row[name]
        for name, parameter in op.attributes.items()
        if not parameter.only_with or row[parameter.only_with[0]] == parameter.only_with[1]
    }
    case = ops.assemble("", op, attrs, [pair and pair[0] for pair in pairs], matrix_outputs(op, row))
    outputs = [_output(output, y, row) for output, y in zip(op.results(case), case.outputs, strict=True)]
    case = ops.shaped(replace(case, outputs=tuple(y for y, _ in outputs)))
    drawn = tuple(outputs[min(position, len(outputs) - 1)][1] for position in range(len(case.outputs)))
    multiplier = row["multiplier"] if op.requantizes and any(y.is_quantized for y in case.outputs) else "fit"
    template = CaseTemplate(case, tuple(pair[1] for pair in pairs if pair), drawn, multiplier)
    check_value_ranges(case, [each.values for each in template.inputs])
    return _sharing_parts(template, f"{spec}/{_hash(template, row['seed'])}", tolerances)


def _sharing_parts(template: CaseTemplate, id: str, tolerances: tuple[Tolerance, ...]) -> CaseTemplate:
    """The cases of a matrix differ in little, so sharing equal parts cuts a template's memory to a third."""
    case = template.case
    inputs, outputs = (tuple(_shared_tensor(*vars(x).values()) for x in each) for each in (case.inputs, case.outputs))
    attrs = _shared_attributes(case.op, *case.attrs.items())
    case = Case(id, case.op, attrs, inputs, outputs, tolerances=tolerances, absent=case.absent)
    return CaseTemplate(case, _shared(template.inputs), _shared(template.outputs), template.multiplier)


_shared_tensor = lru_cache(maxsize=4096)(Tensor)


@lru_cache(maxsize=4096)
def _shared_attributes(op: str, *items: tuple[str, Any]) -> Mapping[str, Any]:
    """`op` is in the key because 1 equals 1.0, and two operators may mean those by one name."""
    return dict(items)


@lru_cache(maxsize=4096)
def _shared(value: Any) -> Any:
    return value


def _main_input(op: Operator, row: Row) -> Tensor:
    layout, shape = row["layout"], row["shape"]
    channels_first = layout == "channels_first" or layout in CHANNELS_FIRST.values()
    if shape is None:
        batch, size, channels = row["batch"], row["size"], row["channels"]
        shape = (batch, channels, *size) if channels_first else (batch, *size, channels)
    if layout.startswith("channels_"):
        layout = (CHANNELS_FIRST if channels_first else CHANNELS_LAST).get(len(shape))
    is_quantized = row["scale"] != "none" and _is_quantized_by_default(op, row["dtype"])
    return Tensor(row["dtype"], shape, scale=1.0 if is_quantized else None, layout=layout)


def _is_quantized_by_default(op: Operator, dtype: str) -> bool:
    """Narrow integers are. Wide ones hold plain numbers, unless the operator takes them only with a scale."""
    if DTYPES[dtype].kind != "integer" or op.inputs[op.main_place].quantized is Quantized.NEVER:
        return False
    return DTYPES[dtype].bits < 32 or (f"quantized {dtype}" in op.main_types and dtype not in op.main_types)


def _input(operand: Operand, row: Row, x: Tensor) -> tuple[Tensor, Distribution]:
    """An input follows the main one where the row is silent. Weights keep their own scales, and zero point 0."""
    if operand.quantized is Quantized.AS_BIAS:
        return x, Distribution()
    prefix = f"{operand.name}_"
    values = row.get(f"{prefix}values") or row["values"] or "random"
    if not x.is_quantized:
        return x, Distribution(values)
    if isinstance(operand.quantized, Like):
        prefix = f"{operand.quantized.name}_"
    of_weights = {"scale": None, "zero_point": 0 if x.bounds[0] else "random"}  # unsigned ones need a zero point
    meets_floats = DTYPES[row["dtype"]].kind == "float" and operand.has_main_type  # in a dynamic-range layer
    inherited = of_weights if operand.quantized is Quantized.AS_WEIGHTS or meets_floats else row
    scale = row.get(f"{prefix}scale") or inherited["scale"] or ("power_of_two" if values == "ties" else "random")
    zero_point = next(z for z in (row.get(f"{prefix}zero_point"), inherited["zero_point"], "random") if z is not None)
    if scale == "none":
        return replace(x, scale=None), Distribution(values)
    return _quantization(x, scale, zero_point, values)


def _output(output: Output, y: Tensor, row: Row) -> tuple[Tensor, Distribution]:
    if output.quantized is not Quantized.OWN or not y.is_quantized:
        return y, Distribution()
    return _quantization(replace(y, scale=1.0), row["output_scale"], row["output_zero_point"], "random")


def _quantization(x: Tensor, scale: float | str, zero_point: int | str, values: str) -> tuple[Tensor, Distribution]:
    """Put numbers into the tensor, and kinds that need a draw into its distribution."""
    low, high = x.bounds
    if isinstance(zero_point, str):
        named = {"min": low, "max": high, "middle": (low + high + 1) // 2}
        zero_point = int(named[zero_point]) if zero_point in named else zero_point
        if x.type.bits > 8:  # symmetric
            zero_point = 0
    elif not low <= zero_point <= high:
        raise InvalidCase(f"zero point {zero_point} is outside {x.dtype}")
    stated_scale = (
        x.scale if isinstance(scale, str) else (scale,) * len(x.scale) if isinstance(x.scale, tuple) else scale
    )
    stated = replace(x, scale=stated_scale, zero_point=0 if isinstance(zero_point, str) else zero_point)
    return stated, Distribution(values, *(kind if isinstance(kind, str) else None for kind in (scale, zero_point)))


def _hash(template: CaseTemplate, seed: int) -> str:
    """Hash what differs from the defaults, so that a later attribute or axis leaves ids, and so goldens, alone."""
    case = template.case
    tensors = zip(case.tensors, template.inputs + template.outputs, strict=True)
    parameters = {
        "op": case.op,
        "attrs": stated_attributes(case),
        "tensors": [_tensor_parameters(x, distribution) for x, distribution in tensors],
        "absent": case.absent,
        "multiplier": template.multiplier != "fit" and template.multiplier,
        "seed": seed,
    }
    text = canonical_json({name: value for name, value in parameters.items() if value})
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _tensor_parameters(x: Tensor, distribution: Distribution) -> dict[str, Any]:
    parameters = {
        "dtype": x.dtype,
        "shape": x.shape,
        "layout": x.layout,
        "constant": x.constant,
        "values": distribution.values != "random" and distribution.values,
        "scale": distribution.scale or x.scale,
        "per_channel": isinstance(x.scale, tuple),
        "along": x.quantized_axis is not None and (x.quantized_axis, x.block_size),
        "zero_point": distribution.zero_point or x.zero_point,
    }
    return {name: value for name, value in parameters.items() if value}
