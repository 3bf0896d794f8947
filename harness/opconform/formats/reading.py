"""What the readers of models share in making a case of a node."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from opconform import ops
from opconform.core.case import Case
from opconform.core.tensor import Tensor
from opconform.errors import InvalidCase
from opconform.formats.graph import LeftOut
from opconform.spec.models import attributes_model


def description(y: Tensor) -> dict[str, Any]:
    """What a spec would say of an output."""
    return {name: getattr(y, name) for name in ("dtype", "shape", "scale", "zero_point", "quantized_axis")}


def valid_case(
    op: str, attributes: Mapping[str, Any], inputs: Sequence[Tensor | None], outputs: Sequence[Mapping[str, Any]]
) -> Case:
    """Put a case together, as a spec would. The outputs' shapes are worked out, unless stated. Raises `LeftOut`."""
    try:
        case = ops.assemble("", ops.operator(op), dict(attributes_model(op)(**attributes)), inputs, outputs)
        if not any("shape" in each for each in outputs):
            return ops.shaped(case)
        ops.check(case)
    except ValidationError as error:
        raise LeftOut(f"its {error.errors()[0]['loc'][0]} is outside what {op} takes") from None
    except InvalidCase as error:
        raise LeftOut(str(error).partition("; ")[0]) from None  # the rest tells a spec's author what to do
    return case
