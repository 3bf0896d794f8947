"""ONNX Runtime's CPU kernels."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from pydantic import Field

from opconform import ops
from opconform.backends import DEVIATIONS
from opconform.backends.stderr import NO_KERNEL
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
    optimize: bool = Field(True, description="whether users' models run with the default graph optimizations")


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
    run = partial(_run_case, through_model(write, _run_model))
    deviations = DEVIATIONS / ("onnxruntime-without-vnni.yaml" if _saturates(run) else "onnxruntime.yaml")
    details, whole = {"opset": str(options.opset)}, partial(_run_model, optimizes=options.optimize)
    return Backend(run, onnxruntime.__version__, "onnxruntime", deviations, details, run_onnx=whole)


def _saturates(run: Run) -> bool:
    """Find out whether this processor gets the kernels that add products in 16 bits."""
    a, b = (Tensor(dtype, (4, 4), np.full((4, 4), n, dtype)) for dtype, n in (("uint8", 255), ("int8", 127)))
    case = ops.shaped(ops.assemble("probe", ops.operator("matmul_integer"), {}, [a, b]))
    return bool(np.all(np.asarray(run(case)) == 2 * (2**15 - 1)))


def _run_case(run: Run, case: Case) -> Array | Sequence[Array]:
    try:
        return run(case)
    except Refused as refusal:
        if "does not match expected type" in str(refusal) and ops.is_valid(case):
            raise HarnessFault(f"ONNX['{case.op}'] gives an output of another type in {case.id}: {refusal}") from None
        raise


def _run_model(model: bytes, inputs: list[Array], *, optimizes: bool = False) -> list[Array]:
    options = onnxruntime.SessionOptions()
    if not optimizes:  # fusing and folding would put other kernels in place of those that a case names
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    options.log_severity_level = 4  # errors arrive as exceptions
    try:
        session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"], enable_fallback=False)
    except (Fail, InvalidArgument, InvalidGraph, NoKernel, RuntimeException) as error:
        raise Refused(" ".join(str(error).split())) from None
    names = (declared.name for declared in session.get_inputs())
    try:
        outputs: list[Array] = session.run(None, dict(zip(names, inputs, strict=True)))
    except RuntimeException as error:
        if NO_KERNEL.search(str(error)):
            raise Refused(" ".join(str(error).split())) from None
        raise
    return outputs
