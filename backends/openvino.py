"""OpenVINO, on models that it reads as ONNX or as TFLite."""

import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import Field

from opconform.backends import DEVIATIONS
from opconform.core.tensor import Array
from opconform.errors import Refused
from opconform.execute.adapters import BadOption, through_model
from opconform.execute.backend import Backend, Options, needs_extra
from opconform.formats import onnx, tflite
from opconform.ops.parameters import words

# Importing its converter, which reading a model does not need, would send usage statistics.
sys.modules["openvino.tools.ovc"] = None  # type: ignore[assignment]
with needs_extra("openvino"):
    import openvino

_HINTS = {"float32": "f32", "bfloat16": "bf16", "float16": "f16"}
_BEHAVIOURS = {"float32": "", "bfloat16": "+bfloat16-inputs", "float16": "+float16-accumulation"}
_Precision: Any = words(*_HINTS)


class OpenVinoOptions(Options):
    precision: _Precision = Field("float32", description="float32, bfloat16 or float16")
    device: str = Field("CPU", description="a device as OpenVINO names it, such as CPU, GPU or NPU")


def load(options: OpenVinoOptions) -> Backend:
    """`openvino`"""
    onnx.require_onnx()
    core = openvino.Core()
    run_model = partial(_run_model, core, options, core.read_model)
    run = through_model(partial(onnx.to_model, qdq=True), run_model)
    return _backend(core, options, "openvino", run, run_onnx=run_model)


def from_tflite(options: OpenVinoOptions) -> Backend:
    """`openvino-tflite`"""
    core = openvino.Core()
    run_model = partial(_run_model, core, options, partial(_read_tflite, core))
    return _backend(core, options, "openvino-tflite", through_model(tflite.to_model, run_model), run_tflite=run_model)


def _backend(core: Any, options: OpenVinoOptions, name: str, run: Any, **models: Any) -> Backend:
    try:
        device = core.get_property(options.device.upper(), "FULL_DEVICE_NAME")
    except RuntimeError:
        message = f"OpenVINO finds no device '{options.device}'; it has {', '.join(core.available_devices)}"
        raise BadOption(message, "device") from None
    version = openvino.__version__.partition("-")[0]
    details = {"precision": options.precision, "device": options.device.upper(), "processor": device}
    return Backend(run, version, name + _BEHAVIOURS[options.precision], DEVIATIONS / f"{name}.yaml", details, **models)


def _read_tflite(core: Any, content: bytes) -> Any:
    """It reads this format only from a file."""
    with TemporaryDirectory() as folder:
        (path := Path(folder, "model.tflite")).write_bytes(content)
        return core.read_model(path)


def _run_model(
    core: Any, options: OpenVinoOptions, read: Callable[[bytes], Any], content: bytes, inputs: list[Array]
) -> list[Array]:
    # Left alone, it picks bfloat16 where the CPU has that.
    settings: dict[str, Any] = {"INFERENCE_PRECISION_HINT": _HINTS[options.precision]}
    if options.precision == "float32":  # or it would round the inputs of a layer with 8-bit weights to 8 bits
        settings["DYNAMIC_QUANTIZATION_GROUP_SIZE"] = 0
    if options.device.upper() == "CPU":
        settings |= {"INFERENCE_NUM_THREADS": 1, "ENABLE_CPU_PINNING": False}
    try:
        compiled = core.compile_model(read(content), options.device.upper(), settings)
    except Exception as error:  # its front ends have exceptions of their own
        raise Refused(_reason(error)) from None
    return list(compiled.create_infer_request().infer(inputs).to_tuple())


def _reason(error: Exception) -> str:
    """Keep the last and innermost part of an error, without the names that it made up for nodes."""
    text = " ".join(str(error).split()).partition(" Summary:")[0]
    return re.split(r"failed at \S+:\d+:|Exception from \S+:\d+:|friendly_name '.*?':|Failure:|>':", text)[-1].strip()
