"""OpenCV's DNN module, on ONNX models."""

import re
from functools import partial

import numpy as np

from opconform.backends import DEVIATIONS
from opconform.core.tensor import Array
from opconform.errors import Refused
from opconform.execute.adapters import through_model
from opconform.execute.backend import Backend, needs_extra
from opconform.formats.onnx import to_model

with needs_extra("opencv"):
    import cv2
    import onnx

# It looks at a layer's types only as the model first runs.
_NO_KERNEL = re.compile(
    r"::getTypes\(|unsupported (input/output type|operation)|cannot be loaded|must be even", re.IGNORECASE
)


def load() -> Backend:
    cv2.setNumThreads(1)
    run = through_model(partial(to_model, qdq=True), _run_model)
    return Backend(run, cv2.__version__, "opencv", DEVIATIONS / "opencv.yaml", run_onnx=_run_model)


def _run_model(model: bytes, inputs: list[Array]) -> list[Array]:
    graph = onnx.load_from_string(model).graph
    constants = {each.name for each in graph.initializer}
    names = [each.name for each in graph.input if each.name not in constants]
    try:
        net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))
    except cv2.error as error:
        raise Refused(_reason(error)) from None
    try:
        for name, values in zip(names, inputs, strict=True):
            net.setInput(cv2.Mat(values, wrap_channels=False), name)
        return list(net.forward([each.name for each in graph.output]))
    except cv2.error as error:
        raise (Refused if _NO_KERNEL.search(str(error)) else RuntimeError)(_reason(error)) from None


def _reason(error: Exception) -> str:
    """Put an error in one line, without its place in the source."""
    text = re.sub(
        r"in function '(?:[^']*?(\w+)::)?\w+(\(.*?)?'", r"\1", str(error).partition(") error: ")[2] or str(error)
    )
    return " ".join(re.sub(r"^.*? error: \(.*?\)|^>", "", text, flags=re.MULTILINE).split())
