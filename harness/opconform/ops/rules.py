"""Validity rules that several operators share."""

from collections.abc import Sequence

from opconform.core.case import Case
from opconform.core.tensor import Tensor
from opconform.errors import InvalidCase, TooLarge
from opconform.ops.parameters import either

MAX_RANK = 6
MAX_ELEMENTS = 2**24

HALVES = ("float16", "bfloat16")
QUANTIZED = ("quantized int8", "quantized uint8", "quantized int16")
PLAIN = ("int8", "uint8", "int16")
ANY_TYPE = ("float32", *QUANTIZED, "quantized int32", *PLAIN, "int32")


def type_name(tensor: Tensor) -> str:
    return f"quantized {tensor.dtype}" if tensor.is_quantized else tensor.dtype


def dtype_of(type_name: str) -> str:
    return type_name.removeprefix("quantized ")


def require_type(case: Case, types: Sequence[str], position: int = 0, role: str = "") -> None:
    tensor = case.inputs[position]
    found = type_name(tensor)
    if found not in types:
        if f"quantized {found}" in types:
            found += " without a scale"
        message = f"{case.op} does not take {found}{role and ' as its ' + role}; it takes {either(tuple(types))}"
        raise InvalidCase(message, "inputs", position, "dtype")


def require_output_type(case: Case, *types: str, position: int = 0) -> None:
    if (found := type_name(case.outputs[position])) not in types:
        message = f"{case.op} of {type_name(case.inputs[0])} gives {either(types)}, not {found}"
        raise InvalidCase(message, *output_place(case, position), "dtype")


def require_same_quantization(case: Case, x: Tensor | None = None, position: int = 0) -> None:
    """Require that an output has the type and the quantization of `x`, by default the first input."""
    x = x or case.inputs[0]
    require_output_type(case, type_name(x), position=position)
    if x.quantization != case.outputs[position].quantization:
        message = f"{case.op} does not rescale; give the output the input's scale and zero point"
        raise InvalidCase(message, *output_place(case, position))


def require_symmetric_int16(case: Case) -> None:
    for where, tensor in located(case):
        if tensor.dtype == "int16" and tensor.zero_point != 0:
            raise InvalidCase(f"int16 {case.op} is symmetric; set the zero point to 0", *where, "zero_point")


def require_rank(case: Case, least: int, most: int, position: int = 0) -> None:
    if not least <= (rank := len(case.inputs[position].shape)) <= most:
        ranks = f"{least} to {most}" if least < most else str(least)
        raise InvalidCase(f"{case.op} takes a tensor of {ranks} axes here, not {rank}", "inputs", position, "shape")


def require_within(amount: int, limit: int, what: str, *where: str | int) -> None:
    if amount > limit:
        raise TooLarge(f"{amount:,} {what} are more than the limit of {limit:,}; make the case smaller", *where)


def located(case: Case) -> list[tuple[tuple[str | int, ...], Tensor]]:
    """Every tensor with its place in the case."""
    inputs = [(("inputs", position), x) for position, x in enumerate(case.inputs)]
    return [*inputs, *((output_place(case, position), y) for position, y in enumerate(case.outputs))]


def output_place(case: Case, position: int) -> tuple[str | int, ...]:
    return ("outputs", position) if len(case.outputs) > 1 else ("output",)
