"""Driving TFLite's Python interpreter, which LiteRT and TensorFlow both ship."""

from collections.abc import Callable
from typing import Any

from opconform import ops
from opconform.backends.stderr import NO_KERNEL
from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.errors import Refused
from opconform.execute.adapters import Run, through_model
from opconform.execute.backend import RunModel
from opconform.formats import Model
from opconform.formats.tflite import to_model


def on_interpreter(create: Callable[[bytes], Any], *, delegated: bool = False) -> Run:
    """Run cases on the interpreters that `create` makes of a model. `delegated` insists that a delegate runs them."""
    return through_model(_to_model, model_runner(create, delegated=delegated))


def _to_model(case: Case) -> Model:
    model = to_model(case)
    if (missing := _missing_kernel(case)) and ops.is_valid(case):
        raise NotImplementedError(f"TFLite's interpreter has no {missing}")
    return model


def _missing_kernel(case: Case) -> str | None:
    """What it prepares although it has no kernel for it. It would fail at invoke, or run another type's kernel."""
    if case.op == "svdf" and case.output.is_quantized:
        if case.inputs[-1].dtype == "int8":
            return "svdf with an int8 state"
        if case.attrs["activation"] != "relu":
            return "int8 svdf with another activation than relu"
    return None


def model_runner(create: Callable[[bytes], Any], *, delegated: bool = False) -> RunModel:
    """Run whole models, of which a delegate may take only a part."""

    def run_model(model: bytes, inputs: list[Array]) -> list[Array]:
        try:
            interpreter = create(model)
            interpreter.allocate_tensors()
        except (RuntimeError, ValueError) as error:
            raise Refused(" ".join(str(error).split())) from None
        # Otherwise TFLite's own kernel would run, silently. There is no public way to ask.
        if delegated and not any(node["op_name"] == "DELEGATE" for node in interpreter._get_ops_details()):
            raise NotImplementedError("the delegate does not take the node")
        for details, values in zip(interpreter.get_input_details(), inputs, strict=True):
            interpreter.set_tensor(details["index"], values)
        try:
            interpreter.invoke()
        except RuntimeError as error:
            if NO_KERNEL.search(str(error)):
                raise Refused(" ".join(str(error).split())) from None
            raise
        return [interpreter.get_tensor(details["index"]) for details in interpreter.get_output_details()]

    return run_model
