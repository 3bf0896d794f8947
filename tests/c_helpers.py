"""Cases that are built by hand, and C backends in this process."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from opconform.core.case import Case
from opconform.core.dtypes import DTYPES
from opconform.core.result import Reply
from opconform.core.tensor import Tensor

ECHO = Path(__file__).parent / "c" / "echo.c"


def tensor(dtype, values, **rest):
    data = np.array(values, DTYPES[dtype].storage)
    return Tensor(dtype, data.shape, data, **rest)


def echo(*inputs, absent=(), **attrs):
    """A case for c/echo.c, whose outputs are its inputs."""
    return Case("t/echo", "echo", attrs, inputs, tuple(replace(x, data=None) for x in inputs), absent=absent)


def reply_to(backend, case):
    (reply,) = (message for message in backend.run_batch([case]) if isinstance(message, Reply))
    return reply


EVERY_DTYPE = (
    tensor("bool", [True, False, True]),
    tensor("int4", [[-8, -1], [0, 7]]),
    tensor("float16", [1.75, -65504, np.inf]),
    tensor("bfloat16", [1.75, -(2.0**100)]),
    tensor("int64", [2**60 + 1, -(2**63)]),
    tensor("float32", 0.1),
    tensor("uint8", [255]),
)
