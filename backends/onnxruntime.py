"""ONNX Runtime's CPU kernels."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from pydantic import Field

from opconform import ops
from opconform.backends import DEVIATIONS
from opconform.core.case import Case
from opconform.core.tensor import Array, Tensor
from opconform.errors import HarnessFault, Refused, UserError
from opconform.execute.adapters import Run, through_model
from opconform.execute.backend import Backend, Options, needs_extra
from opconform.formats.onnx import DEFAULT_OPSET, LEAST_OPSET, to_model
from opconform.ops.movement.reshape import identity

with needs_extra("onnx"):
    import onnxruntime
    from onnxruntime.capi.onnxruntime_pybind11_state import Fail, InvalidArgument, InvalidGraph, RuntimeException
    from onnxruntime.capi.onnxruntime_pybind11_state import NotImplemented as NoKernel


class OnnxOptions(Options):
    opset: int = Field(
        DEFAULT_OPSET, ge=LEAST_OPSET, description=f"the version of ONNX's operators, from {LEAST_OPSET}"
    )


def load(options: OnnxOptions) -> Backend:
    write = partial(to_model, opset=options.opset)
    one = Tensor("float32", (1,), np.ones(1, np.float32))
    try:
        probe = write(identity("probe", one))
        _run_model(probe.content, probe.inputs)
    except (NotImplementedError, ValueError):  # from the runtime, or from onnx
        raise UserError(
            f"the installed onnx and onnxruntime lack opset {options.opset}; lower it, or upgrade"
        ) from None
    run, deviations = partial(_run_case, through_model(write, _run_model)), DEVIATIONS / "onnxruntime.yaml"
    return Backend(run, onnxruntime.__version__, "onnxruntime", deviations, {"opset": str(options.opset)})


def _run_case(run: Run, case: Case) -> Array | Sequence[Array]:
    try:
        return run(case)
    except Refused as refusal:
        if "does not match expected type" in str(refusal) and ops.is_valid(case):
            raise HarnessFault(f"ONNX['{case.op}'] gives an output of another type in {case.id}: {refusal}") from None
        raise


def _run_model(model: bytes, inputs: list[Array]) -> list[Array]:
    options = onnxruntime.SessionOptions()
    # Fusing and folding would put other kernels in place of those that the model names.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    options.log_severity_level = 4  # errors arrive as exceptions
    try:
        session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"], enable_fallback=False)
    except (Fail, InvalidArgument, InvalidGraph, NoKernel, RuntimeException) as error:
        raise Refused(" ".join(str(error).split())) from None
    names = (declared.name for declared in session.get_inputs())
    outputs: list[Array] = session.run(None, dict(zip(names, inputs, strict=True)))
    return outputs
