"""What a worker sends to its executor. Nearly every message is a reply that has only outputs."""

import pickle
from typing import Any

import numpy as np

from opconform.core.result import Reply


def to_bytes(message: object) -> bytes:
    """Pickle a message. Plain outputs go as their bytes: a pickled array names its classes, which costs 50 µs."""
    if isinstance(message, Reply) and _has_only_plain_outputs(message):
        message = [(y.shape, y.dtype.str, bytearray(y.tobytes())) for y in message.outputs]
    return pickle.dumps(message, protocol=5 if isinstance(message, list) else 4)


def from_bytes(content: bytes) -> Any:
    message = pickle.loads(content)
    return Reply("output", tuple(np.ndarray(*y) for y in message)) if isinstance(message, list) else message


def _has_only_plain_outputs(reply: Reply) -> bool:
    is_bare = reply.kind == "output" and not reply.message and not reply.log
    return is_bare and all(y.dtype.isbuiltin == 1 and y.dtype.kind in "biuf" for y in reply.outputs)
