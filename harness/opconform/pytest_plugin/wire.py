"""A judged case as JSON text, the form in which it travels on a test's report."""

import base64
import io
import json
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.core.dtypes import DTYPES
from opconform.core.result import Result, Sample
from opconform.core.tensor import Array
from opconform.run.batch import Judged
from opconform.spec.write import npy_bytes

ATTRIBUTE = "opconform_judged"


def encode(judged: Judged) -> str:
    outputs = [(values.dtype.name, base64.b64encode(npy_bytes(values)).decode()) for values in judged.outputs]
    return json.dumps([judged.results, outputs], default=vars)


def decode(text: str) -> Judged:
    results, outputs = json.loads(text)
    return Judged(tuple(map(_result, results)), tuple(_array(*each) for each in outputs))


def _array(dtype: str, npy: str) -> Array:
    """Read a .npy file, which keeps only the bytes of a type that is not numpy's own."""
    values: Array = np.load(io.BytesIO(base64.b64decode(npy)), allow_pickle=False)
    return values.view(dtype) if values.dtype.kind == "V" and dtype in DTYPES else values


def _result(fields: dict[str, Any]) -> Result:
    samples = tuple(Sample(**sample) for sample in fields["samples"])
    return replace(Result(**fields), samples=samples, symptoms=tuple(fields["symptoms"]))
