"""TensorFlow Lite for Microcontrollers, through its Python wheel."""

import math
import re
from contextlib import suppress
from functools import partial
from importlib.metadata import version

from opconform.backends import DEVIATIONS
from opconform.backends.stderr import NO_KERNEL, captured_stderr
from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.errors import Refused
from opconform.execute.adapters import through_model
from opconform.execute.backend import Backend, needs_extra
from opconform.formats.tflite import to_model
from opconform.ops.base import PerOutput

with needs_extra("micro"):
    from tflite_micro.python.tflite_micro.runtime import Interpreter

_QUANTIZES_TO = {
    "float32": ("int8", "int16"),
    "uint8": ("int8",),
    "int8": ("int8", "uint8", "int16", "int32"),
    "int16": ("int8", "int16", "int32"),
    "int32": ("int8", "int16"),
}
_LACKS_A_TYPE = re.compile(rf"{NO_KERNEL.pattern}|\btypes?\b", re.IGNORECASE)  # in the words of any kernel
_RUNS_ONLY = {"expand_dims": ("float32", "int8", "int16"), "fill": ("float32", "int8", "int32")}
_PREPARED_IN_VAIN = {
    "transpose": ("int32",),
    **dict.fromkeys(("relu", "relu6"), ("float16", "bfloat16")),
    "resize_bilinear": ("int16",),
    **dict.fromkeys(("sum", "mean"), ("float16", "int32", "int64")),
    **dict.fromkeys(("reduce_max", "reduce_min"), ("float16", "int16", "int32", "int64", "bool")),
}


def load() -> Backend:
    return Backend(
        _run,
        version("tflite-micro"),
        "tflite-micro",
        DEVIATIONS / "tflite-micro.yaml",
        run_tflite=lambda model, inputs: _run_frames(model, [inputs])[0],
        run_tflite_frames=_run_frames,
    )


def _run(case: Case) -> PerOutput:
    def run_model(model: bytes, inputs: list[Array]) -> list[Array]:
        interpreter = _prepared(model, _arena_size(case), f"this {case.inputs[0].dtype} {case.op}")
        if kernel := _missing_kernel(case):
            raise NotImplementedError(f"TFLite Micro has no {kernel}")
        try:
            return _invoke(interpreter, inputs, len(case.outputs))
        except RuntimeError:
            if NO_KERNEL.search(reason := _why_it_fails(interpreter)):
                raise Refused(reason) from None
            raise

    return through_model(partial(to_model, optional_bias=True), run_model)(case)


def _run_frames(model: bytes, frames: list[list[Array]]) -> list[list[Array]]:
    from opconform.formats.tflite.reader import read_graph  # the schema takes a while to import

    graph = read_graph(model)
    activations = [x.shape for x in graph.tensors if not x.constant]
    arena = 2**16 + sum(1024 + 12 * math.prod(shape) + 32 * max((1, *shape)) for shape in activations)
    interpreter = _prepared(model, arena, "the model")
    with captured_stderr() as written:
        try:
            return [_invoke(interpreter, inputs, len(graph.outputs)) for inputs in frames]
        except RuntimeError as error:
            reason = written() or str(error)
            raise (Refused(reason) if _LACKS_A_TYPE.search(reason) else RuntimeError(reason)) from None


def _prepared(model: bytes, arena: int, what: str) -> Interpreter:
    """A refusal is repeated to capture its reason, as `_why_it_fails` does."""
    with suppress(RuntimeError):
        return Interpreter.from_bytes(model, arena_size=arena)
    with captured_stderr() as written:
        with suppress(RuntimeError):
            Interpreter.from_bytes(model, arena_size=arena)
        reason = re.sub(
            r"\S*/(?=\w+\.(cc|h)\b)| with status \S+$| Failed to get registration.*(?<!CUSTOM)$", "", written()
        )
    reason = reason.replace("Failed to get registration from op code CUSTOM", "it lacks a custom operator")
    raise Refused(f"TFLite Micro refuses to prepare {what}: {reason}".removesuffix(": "))


def _invoke(interpreter: Interpreter, inputs: list[Array], outputs: int) -> list[Array]:
    for index, values in enumerate(inputs):
        interpreter.set_input(values, index)
    interpreter.invoke()
    return [interpreter.get_output(index) for index in range(outputs)]


def _why_it_fails(interpreter: Interpreter) -> str:
    """Invoke again to capture the reason. Capturing the first time would hide the last words of a crash."""
    with captured_stderr() as written:
        with suppress(RuntimeError):
            interpreter.invoke()
        return written()


def _arena_size(case: Case) -> int:
    """With room to spare, as too small an arena looks like a refusal. Each channel takes 8 bytes of multiplier."""
    longest = max((length for y in case.outputs for length in y.shape), default=1)
    sums = 8 * case.output.size if case.op == "transpose_conv" else 0  # it keeps every accumulator at once
    return 2**16 + sums + 4 * case.elements + 1024 * len(case.tensors) + 32 * longest


def _missing_kernel(case: Case) -> str | None:
    """What Micro prepares although it has no kernel for it. It would fail at invoke, or run another type's kernel."""
    x, y = case.inputs[0], case.output
    if case.op == "quantize" and y.dtype not in _QUANTIZES_TO.get(x.dtype, ()):
        return f"quantize from {x.dtype} to {y.dtype}"
    if case.op == "lstm" and x.is_float and case.inputs[1].is_quantized:
        return "dynamic-range lstm"
    if x.dtype == "uint8" and case.op not in ("quantize", "dequantize", "reshape"):
        return f"uint8 {case.op}"
    if x.dtype in _PREPARED_IN_VAIN.get(case.op, ()):
        return f"{x.dtype} {case.op}"
    if x.dtype not in _RUNS_ONLY.get(case.op, [x.dtype]):
        return f"{x.dtype} {case.op}"
    if case.op == "pad" and case.attrs["mode"] in ("reflect", "symmetric") and x.dtype not in ("float32", "int8"):
        return f"{x.dtype} mirror padding"
    return None
