"""Driving TFLite's Python interpreter, which LiteRT and TensorFlow both ship."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from opconform import ops
from opconform.backends import DEVIATIONS
from opconform.backends.stderr import NO_KERNEL
from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.errors import Refused
from opconform.execute.adapters import Run, through_model
from opconform.execute.backend import RunModel
from opconform.formats import Model
from opconform.formats.graph import LeftOut
from opconform.formats.tflite import to_model


def on_interpreter(create: Callable[[bytes], Any], *, delegated: bool = False) -> Run:
    """Run cases on the interpreters that `create` makes of a model. `delegated` insists that a delegate runs them."""
    return through_model(_to_model, model_runner(create, delegated=delegated))


def _to_model(case: Case) -> Model:
    model = to_model(case)
    _require_kernel(case)
    return model


def _require_kernel(case: Case) -> None:
    if (missing := _missing_kernel(case)) and ops.is_valid(case):
        raise NotImplementedError(f"TFLite's interpreter has no {missing}")


def _missing_kernel(case: Case) -> str | None:
    """What it prepares although it has no kernel for it. It would fail at invoke, or run another type's kernel."""
    if case.op == "svdf" and case.output.is_quantized:
        if case.inputs[-1].dtype == "int8":
            return "svdf with an int8 state"
        if case.attrs["activation"] != "relu":
            return "int8 svdf with another activation than relu"
    return None


def model_runner(create: Callable[[bytes], Any], *, delegated: bool = False) -> RunModel:
    """Run models, of which a delegate may take only a part."""
    return lambda model, inputs: _invoke(_prepared(create, model, delegated), inputs)


def model_functions(create: Callable[[bytes], Any], *, delegated: bool = False) -> dict[str, Any]:
    """Make the fields of a `Backend` that run users' models."""

    def run_frames(model: bytes, frames: list[list[Array]], delegated: bool = delegated) -> list[list[Array]]:
        _require_kernels(model)
        interpreter = _prepared(create, model, delegated)
        return [_invoke(interpreter, inputs) for inputs in frames]

    own = {"run_tflite": lambda model, inputs: run_frames(model, [inputs])[0], "run_tflite_frames": run_frames}
    fallback = {
        "run_fallback": lambda model, inputs: run_frames(model, [inputs], delegated=False)[0],
        "fallback_deviations": DEVIATIONS / "tflite-optimized.yaml",
    }
    return {**own, **fallback} if delegated else own


def _require_kernels(model: bytes) -> None:
    from opconform.formats.tflite.reader import read_graph  # the schema takes a while to import

    graph = read_graph(model)
    for node in (node for node in graph.nodes if node.state):
        with suppress(LeftOut):
            _require_kernel(node.read(graph.tensors).case)


def _prepared(create: Callable[[bytes], Any], model: bytes, delegated: bool) -> Any:
    try:
        interpreter = create(model)
        interpreter.allocate_tensors()
    except (RuntimeError, ValueError) as error:
        raise Refused(_reason(error)) from None
    # Otherwise TFLite's own kernel would run, silently. There is no public way to ask.
    if delegated and not any(node["op_name"] == "DELEGATE" for node in interpreter._get_ops_details()):
        raise NotImplementedError(f"the delegate does not take {_nodes(interpreter)}, and gives no reason")
    return interpreter


def _nodes(interpreter: Any) -> str:
    nodes = interpreter._get_ops_details()
    if len(nodes) != 1:
        return "any node of the model"
    types = {each["index"]: np.dtype(each["dtype"]).name for each in interpreter.get_tensor_details()}
    inputs = dict.fromkeys(types[index] for index in nodes[0]["inputs"] if index in types)
    return f"this {nodes[0]['op_name']} of {' and '.join(inputs)}"


def _reason(error: Exception) -> str:
    """Put a refusal in one line, without what it repeats for each tensor."""
    text = " ".join(str(error).split())
    if "unresolved custom op" in text:
        return "TFLite's interpreter lacks a custom operator"
    text = re.sub(r"(?<=[^ .])\.?(Node number|Tensor \d+ has)", r". \1", text)  # it runs its messages together
    return re.sub(r"(has invalid quantization parameters)\..*", r"\1", text)


def _invoke(interpreter: Any, inputs: list[Array]) -> list[Array]:
    for details, values in zip(interpreter.get_input_details(), inputs, strict=True):
        interpreter.set_tensor(details["index"], values)
    try:
        interpreter.invoke()
    except RuntimeError as error:
        if NO_KERNEL.search(str(error)) or "unresolved custom op" in str(error):
            raise Refused(_reason(error)) from None
        raise
    return [_output(interpreter, details) for details in interpreter.get_output_details()]


def _output(interpreter: Any, details: Mapping[str, Any]) -> Array:
    """The interpreter has no buffer for a tensor without elements."""
    shape = details["shape"]
    return np.asarray(interpreter.get_tensor(details["index"]) if shape.all() else np.zeros(shape, details["dtype"]))
