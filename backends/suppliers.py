"""The runtimes that compute a model's layers where opconform's reference cannot, each for a worker to load."""

import resource
from collections.abc import Sequence
from dataclasses import replace

from opconform.core.tensor import Array
from opconform.errors import Refused
from opconform.execute.backend import Backend, RunModel
from opconform.formats.graph import MAX_ACTIVATION_BYTES

_MOST_MEMORY = 6 * 2**30  # a layer's operands and outputs, and the copies that cross the pipe


def litert() -> Backend:
    from opconform.backends.litert import reference

    return _limited(reference())


def litert_optimized() -> Backend:
    from opconform.backends.litert import optimized

    return _limited(optimized())


def micro() -> Backend:
    from opconform.backends.micro import load

    return _limited(load())


def onnxruntime() -> Backend:
    from opconform.backends.onnxruntime import OnnxOptions, load

    return _limited(load(OnnxOptions.model_validate({})))


def onnx_reference() -> Backend:
    from onnx.reference import ReferenceEvaluator
    from onnx.reference.ops import load_op

    # The evaluator has it only from opset 19, and the later versions only add to the earlier.
    dequantize = type("DequantizeLinear", (load_op("", "DequantizeLinear"),), {"op_domain": ""})

    def run_onnx(model: bytes, inputs: list[Array]) -> Sequence[Array]:
        evaluator = ReferenceEvaluator(model, new_ops=[dequantize])
        outputs: Sequence[Array] = evaluator.run(None, dict(zip(evaluator.input_names, inputs, strict=True)))
        return outputs

    return _limited(Backend(lambda case: [], run_onnx=run_onnx))


def _limited(backend: Backend) -> Backend:
    """Keep a damaged model from taking the machine's memory."""
    hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY if hard == resource.RLIM_INFINITY else hard, hard))
    return replace(backend, run_tflite=_checked(backend.run_tflite), run_onnx=_checked(backend.run_onnx))


def _checked(run: RunModel | None) -> RunModel | None:
    if run is None:
        return None

    def checked(model: bytes, inputs: list[Array]) -> Sequence[Array]:
        outputs = run(model, inputs)
        if sum(getattr(y, "nbytes", 0) for y in outputs) > MAX_ACTIVATION_BYTES:
            raise Refused("its outputs are larger than the limit of 1 GiB")
        return outputs

    return checked
