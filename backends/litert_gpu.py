"""LiteRT's GPU accelerator, through WebGPU and Vulkan."""

import ctypes
import ctypes.util
import math
import os
import re
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from ai_edge_litert.compiled_model import CompiledModel, Environment, GpuOptions, HardwareAccelerator, Options

from opconform.backends import DEVIATIONS
from opconform.backends.stderr import captured_stderr
from opconform.core.case import Case
from opconform.core.tensor import Array, Tensor
from opconform.errors import Refused, UserError
from opconform.execute.adapters import through_model
from opconform.execute.backend import Backend
from opconform.formats import Model, require_constant, tflite
from opconform.ops.movement.reshape import identity

_CHROMIUM = Path("/usr/lib/chromium")  # Debian's has a Vulkan loader, and the software driver SwiftShader
_GPU_ONLY = Options(HardwareAccelerator.GPU, gpu_options=GpuOptions(enforce_f32=True))
_NOT_TAKEN = re.compile(
    r"by GPU delegate: (.*?) No operations will|(?:ERROR: \[\S+\]|\bE0000 [^]]+\]) (.*?)(?: ERROR: |$)"
)
_NO_ADAPTER = "LiteRT finds no GPU; install a Vulkan driver, or `apt install chromium` for its software driver"


def load() -> Backend:
    _offer_swiftshader()
    environment = Environment.create()
    with captured_stderr() as written:
        probe = tflite.to_model(identity("probe", Tensor("float32", (1,), np.ones(1, np.float32))))
        try:
            _compiled(environment, probe.content)
        except RuntimeError:
            raise UserError(_NO_ADAPTER) from None
        adapter = re.search(r"Selected adapter: (.*?), arch=.*?adapterType=(\w+)", written())
    name, is_software = (adapter[1], adapter[2] == "CPU") if adapter else ("unknown", False)
    run_model = partial(_run_model, environment)
    return Backend(
        through_model(_to_model, run_model),
        version("ai-edge-litert"),
        "litert-gpu",
        DEVIATIONS / "litert-gpu.yaml",
        {"adapter": name},
        run_tflite=run_model,
        warnings=(f"its shaders ran in software, on {name}, so no GPU or its driver was checked",) * is_software,
    )


def _offer_swiftshader() -> None:
    """Add it to Vulkan's drivers, where it is installed. WebGPU prefers a real GPU."""
    if (manifest := _CHROMIUM / "vk_swiftshader_icd.json").exists():
        os.environ.setdefault("VK_ADD_DRIVER_FILES", str(manifest))
        if not ctypes.util.find_library("vulkan"):
            ctypes.CDLL(str(_CHROMIUM / "libvulkan.so.1"))


def _to_model(case: Case) -> Model:
    model = tflite.to_model(case)
    require_constant(["int16", "bfloat16"], case, "LiteRT's GPU buffers")
    return model


def _compiled(environment: Any, model: bytes) -> Any:
    return CompiledModel.from_buffer(model, environment=environment, options=_GPU_ONLY)


def _run_model(environment: Any, model: bytes, inputs: list[Array]) -> list[Array]:
    with captured_stderr() as written:
        try:
            compiled = _compiled(environment, model)
        except RuntimeError as error:
            raise Refused(_reason(written(), error)) from None
    if not compiled.is_fully_accelerated():
        raise NotImplementedError("the node falls back to the CPU")
    given, outputs = compiled.create_input_buffers(0), compiled.create_output_buffers(0)
    for buffer, values in zip(given, inputs, strict=True):
        buffer.write(values)
    compiled.run_by_index(0, given, outputs)
    return list(map(_read, outputs))


def _read(buffer: Any) -> Array:
    details = buffer.get_tensor_details()
    return np.reshape(buffer.read(math.prod(details["shape"]), details["dtype"]), details["shape"])


def _reason(log: str, error: Exception) -> str:
    """Find in the log why the accelerator does not take a node."""
    found = _NOT_TAKEN.search(log.rpartition("compiler_plugin.cc")[2].partition("INFO:")[2] or log)
    return (
        re.sub(r"\{ type: .*|=== Source.*", "", found[1] or found[2]).strip() if found else str(error).split("└ ")[-1]
    )
