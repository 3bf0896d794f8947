"""PyTorch's CPU kernels, and ExecuTorch's."""

from opconform.arithmetic.behaviours import Behaviour
from opconform.arithmetic.limits import CLAMP, saturation_nan_highest, saturation_nan_lowest
from opconform.arithmetic.profiles.rules import (
    EVERY_OPERATOR,
    WEIGHTED,
    WITH_ACTIVATION,
    Rules,
    activated,
    admitting,
    in_narrow_arithmetic,
    rule,
    to_type,
)

# Which subnormals XNNPACK flushes depends on the copies that the partitioner puts around a kernel.
_XNNPACK = Rules(
    rule(EVERY_OPERATOR, admitting(Behaviour.FLUSH_TO_ZERO)),
    in_narrow_arithmetic(
        *WEIGHTED, "transpose_conv", "batch_matmul", "avg_pool", "softmax", "axis_softmax", "batch_normalization"
    ),
)
_AVX2 = Rules(
    _XNNPACK,
    rule(("avg_pool", "l2_pool"), CLAMP.to(saturation_nan_lowest)),
    rule(WITH_ACTIVATION, CLAMP.to(saturation_nan_lowest)).when(to_type("float16"), activated),
)
_SSE4 = Rules(_XNNPACK, rule(WEIGHTED, CLAMP.to(saturation_nan_highest)))

PROFILES = {
    "pytorch": Rules(in_narrow_arithmetic("transpose_conv", "axis_softmax", "log_softmax", "instance_normalization")),
    "executorch": Rules(
        in_narrow_arithmetic(*WEIGHTED, "transpose_conv", "avg_pool", "log_softmax"),
        in_narrow_arithmetic("batch_normalization", "instance_normalization"),
        in_narrow_arithmetic("layer_normalization").when(lambda case: case.inputs[1].size < 256),  # its scalar kernel
    ),
    # The variants are those of `xnnpack`, with which it shares known deviations.
    "executorch-xnnpack": {"avx2": _AVX2, "avx512": _AVX2, "sse4": _SSE4, "arm64": _XNNPACK, "sse4-qemu": _SSE4},
}
