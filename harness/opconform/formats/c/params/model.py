"""The case as a .tflite model, for kernels that run under TFLite Micro's interpreter."""

from typing import Any

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.formats.c.params.fields import Packer
from opconform.formats.tflite import to_model


def put_model(packer: Packer) -> dict[str, Any]:
    """Add the table `model`, and return the attributes that tell its size and which inputs to feed it."""
    case = packer.case
    try:
        model = to_model(case, optional_bias=True)
    except Exception:
        if ops.is_valid(case):
            raise
        raise NotImplementedError("this invalid case cannot be written as a model") from None
    # A flatbuffer's widest field has 8 bytes, and a table keeps the alignment of its entries.
    packer.tables["model"] = np.frombuffer(model.content + bytes(-len(model.content) % 8), "<i8")
    return {"model_bytes": len(model.content), "model_inputs": [_place_of(x, case) for x in model.inputs]}


def _place_of(values: Array, case: Case) -> int:
    for place, x in enumerate(case.operands):
        if x and x.values.tobytes() == values.tobytes():
            return place
    raise NotImplementedError("TFLite takes an input of this case only in another form")
