"""A judged case as JSON text, the form in which it travels on a test's report."""

import base64
import io
import json
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.core.result import Result, Sample
from opconform.run.batch import Judged
from opconform.spec.write import npy_bytes

ATTRIBUTE = "opconform_judged"


def encode(judged: Judged) -> str:
    npy = b"" if judged.output is None else npy_bytes(judged.output)
    return json.dumps([judged.results, base64.b64encode(npy).decode()], default=vars)


def decode(text: str) -> Judged:
    results, npy = json.loads(text)
    return Judged(
        tuple(map(_result, results)),
        np.load(io.BytesIO(base64.b64decode(npy)), allow_pickle=False) if npy else None,
    )


def _result(fields: dict[str, Any]) -> Result:
    samples = tuple(Sample(**sample) for sample in fields["samples"])
    return replace(Result(**fields), samples=samples, symptoms=tuple(fields["symptoms"]))
