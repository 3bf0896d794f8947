"""PyTorch's own operators, eagerly or compiled, on any of its devices."""

import re
from collections.abc import Callable
from typing import Any

import ml_dtypes
import numpy as np
from pydantic import Field

from opconform.backends import DEVIATIONS
from opconform.core.tensor import Array
from opconform.errors import Refused, suggestion
from opconform.execute.adapters import BadOption, through_model
from opconform.execute.backend import Backend, Options, needs_extra
from opconform.formats.pytorch import to_model

with needs_extra("pytorch"):
    import torch

_NO_KERNEL = re.compile(r"not implemented for|is not currently (implemented|supported)|doesn't support", re.IGNORECASE)


class TorchOptions(Options):
    device: str = Field("cpu", description="a device as PyTorch names it, such as cpu, cuda:1 or mps")
    compile: bool | str = Field(
        False, union_mode="left_to_right", description="true for Inductor, or the name of a backend of torch.compile"
    )


def load(options: TorchOptions) -> Backend:
    torch.set_num_threads(1)
    device, compiler = _device(options.device), _compiler(options.compile)

    def run_model(source: bytes, inputs: list[Array]) -> list[Array]:
        forward: Callable[..., Any] = defined(source)["forward"]
        if compiler:
            torch.compiler.reset()  # after a few compilations of one function it would fall back to eager
            forward = torch.compile(forward, backend=compiler, fullgraph=True, dynamic=False)
        try:
            return [to_array(y) for y in forward(*(to_tensor(values).to(device) for values in inputs))]
        except (RuntimeError, TypeError) as error:  # NotImplementedError is among the former
            if isinstance(error, NotImplementedError) or _NO_KERNEL.search(str(error)):
                raise Refused(str(error).partition("\n")[0]) from None
            raise

    if compiler:  # the first compilation takes long, and would count against the first case's timeout
        torch.compile(torch.sigmoid, backend=compiler)(torch.ones(9, device=device))
    details = {"device": str(device), "compile": compiler or "off", "cpu": torch.backends.cpu.get_cpu_capability()}
    return Backend(
        through_model(to_model, run_model), torch.__version__, "pytorch", DEVIATIONS / "pytorch.yaml", details
    )


def defined(source: bytes) -> dict[str, Any]:
    """Run a model's source, and give what it defines."""
    names: dict[str, Any] = {}
    exec(compile(source, "model.py", "exec"), names)
    return names


def to_tensor(values: Array) -> Any:
    if values.dtype == ml_dtypes.bfloat16:
        return torch.from_numpy(values.view(np.int16)).view(torch.bfloat16)
    return torch.from_numpy(values)


def to_array(tensor: Any) -> Array:
    tensor = tensor.detach().cpu().contiguous()
    if tensor.dtype == torch.bfloat16:
        return np.array(tensor.view(torch.int16).numpy().view(ml_dtypes.bfloat16))
    return np.array(tensor.numpy())


def _device(name: str) -> Any:
    try:
        return torch.ones(1, device=name.lower()).cpu().to(name.lower()).device
    except (AssertionError, ImportError, RuntimeError) as error:
        reason = str(error).partition("\n")[0].partition(". ")[0]
        raise BadOption(f"PyTorch {torch.__version__} cannot compute on '{name}': {reason}", "device") from None


def _compiler(option: bool | str) -> str:
    if isinstance(option, bool):
        return "inductor" if option else ""
    if option not in (known := torch.compiler.list_backends(exclude_tags=())):
        raise BadOption(f"torch.compile has no backend '{option}'; {suggestion(option, known)}", "compile")
    return option
