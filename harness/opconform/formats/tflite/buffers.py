"""Views of a .tflite file's vectors and buffers. Being views, they allocate nothing for a length that lies."""

from typing import Any

import numpy as np

from opconform.core.tensor import Array


def vector_view(table: Any, field: str) -> Array:
    """View a field of one of the schema's tables. It is empty if the table or the field is absent."""
    absent = table is None or getattr(table, f"{field}IsNone")()
    return np.zeros(0, np.uint8) if absent else getattr(table, f"{field}AsNumpy")()


def buffer_bytes(content: bytes, buffer: Any) -> Array:
    """View a buffer. A large model keeps its buffers behind the flatbuffer, and states offset and size."""
    if buffer.Offset() > 1:
        return np.frombuffer(content, np.uint8, buffer.Size(), buffer.Offset())
    return vector_view(buffer, "Data")
