"""From one row of a matrix to a template with its id."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from opconform import ops
from opconform.core.case import Case, Tolerance
from opconform.core.tensor import CHANNELS_FIRST, CHANNELS_LAST, Tensor
from opconform.errors import InvalidCase
from opconform.generate.template import CaseTemplate, Distribution
from opconform.ops.base import Operator
from opconform.ops.describe import stated_attributes

Row = Mapping[str, Any]

_canonical = json.JSONEncoder(sort_keys=True, check_circular=False).encode


def template_of_row(spec: str, op: Operator, row: Row, tolerances: tuple[Tolerance, ...]) -> CaseTemplate:
    """Raises `InvalidCase`. Axes that mean nothing in this row, such as a float's scale, leave no trace."""
    sketches = op.sketch(_first_input(op, row), row)
    inputs, distributions = zip(*(_operand(op, row, position, x) for position, x in enumerate(sketches)), strict=True)
    attrs = {
        name: row[name]
        for name, parameter in op.attributes.items()
        if not parameter.only_with or row[parameter.only_with[0]] == parameter.only_with[1]
    }
    case = ops.assemble("", op, attrs, inputs, op.sketch_output(row))
    output, multiplier = Distribution(), "fit"
    if op.combines and case.output.is_quantized:
        y, output = _quantization(
            replace(case.output, scale=1.0), row["output_scale"], row["output_zero_point"], "random"
        )
        case, multiplier = replace(case, outputs=(y,)), row["multiplier"]
    case = ops.shaped(case)
    id = f"{spec}/{_hash(CaseTemplate(case, distributions, output, multiplier), row['seed'])}"
    *tensors, y = (_shared_tensor(*vars(x).values()) for x in (*case.inputs, case.output))
    case = Case(id, case.op, _shared_attributes(*case.attrs.items()), tuple(tensors), (y,), tolerances=tolerances)
    return CaseTemplate(case, _shared(distributions), _shared(output), multiplier)


# The cases of a matrix differ in little, so sharing equal parts cuts a template's memory to a third.
_shared_tensor = lru_cache(maxsize=4096)(Tensor)


@lru_cache(maxsize=4096)
def _shared_attributes(*items: tuple[str, Any]) -> Mapping[str, Any]:
    return dict(items)


@lru_cache(maxsize=4096)
def _shared(value: Any) -> Any:
    return value


def _first_input(op: Operator, row: Row) -> Tensor:
    layout, shape = row["layout"], row["shape"]
    channels_first = layout == "channels_first" or layout in CHANNELS_FIRST.values()
    if shape is None:
        shape = (
            (row["batch"], row["channels"], *row["size"])
            if channels_first
            else (row["batch"], *row["size"], row["channels"])
        )
    if layout.startswith("channels_"):
        layout = (CHANNELS_FIRST if channels_first else CHANNELS_LAST).get(len(shape))
    elif "kernel" in row and len(layout) != len(shape):  # a filter is sketched from the channels, before any check
        raise InvalidCase(f"layout {layout} does not fit shape {list(shape)}")
    plain = row["dtype"] == "float32" or row["scale"] == "none" or (row["dtype"] == "int32" and not op.rescales_int32)
    return Tensor(row["dtype"], shape, scale=None if plain else 1.0, layout=layout)


def _operand(op: Operator, row: Row, position: int, x: Tensor) -> tuple[Tensor, Distribution]:
    """A second operand follows the first where the row is silent. Weights keep their own scales, and zero point 0."""
    if op.variadic:  # each is drawn like the first
        position = 0
    if position > 1:
        return x, Distribution()
    prefix = f"{op.inputs[1]}_" if position else ""
    inherited = {"scale": None, "zero_point": 0} if position and op.has_weights else row
    values = row[f"{prefix}values"] or row["values"] or "random"
    if not x.is_quantized:
        return x, Distribution(values)
    scale = row[f"{prefix}scale"] or inherited["scale"] or ("power_of_two" if values == "ties" else "random")
    zero_point = next(z for z in (row[f"{prefix}zero_point"], inherited["zero_point"], "random") if z is not None)
    if scale == "none":
        return replace(x, scale=None), Distribution(values)
    return _quantization(x, scale, zero_point, values)


def _quantization(x: Tensor, scale: float | str, zero_point: int | str, values: str) -> tuple[Tensor, Distribution]:
    """Put numbers into the tensor, and kinds that need a draw into its distribution."""
    low, high = x.bounds
    if isinstance(zero_point, str):
        named = {"min": low, "max": high, "middle": (low + high + 1) // 2}
        zero_point = int(named[zero_point]) if zero_point in named else zero_point
        if x.dtype in ("int16", "int32"):  # symmetric
            zero_point = 0
    elif not low <= zero_point <= high:
        raise InvalidCase(f"zero point {zero_point} is outside {x.dtype}")
    if not isinstance(scale, str):
        x = replace(x, scale=(scale,) * len(x.scale) if isinstance(x.scale, tuple) else scale)
    distribution = Distribution(
        values, scale if isinstance(scale, str) else None, zero_point if isinstance(zero_point, str) else None
    )
    return replace(x, zero_point=0 if isinstance(zero_point, str) else zero_point), distribution


def _hash(template: CaseTemplate, seed: int) -> str:
    """Over what differs from the defaults, so that a later attribute or axis leaves ids, and so goldens, alone."""
    case = template.case
    parameters = {
        "op": case.op,
        "attrs": stated_attributes(case),
        "tensors": [
            _tensor_parameters(*pair)
            for pair in zip((*case.inputs, case.output), (*template.inputs, template.output), strict=True)
        ],
        "multiplier": template.multiplier != "fit" and template.multiplier,
        "seed": seed,
    }
    text = _canonical({name: value for name, value in parameters.items() if value})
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
        "zero_point": distribution.zero_point or x.zero_point,
    }
    return {name: value for name, value in parameters.items() if value}
