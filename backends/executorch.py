"""ExecuTorch, on a program that is exported for each case. Exporting is slow, so programs are cached."""

import logging
import re
import warnings
from collections.abc import Iterator, Sequence
from functools import partial
from importlib.metadata import version
from inspect import signature
from pathlib import Path
from typing import Any

from opconform.backends import DEVIATIONS
from opconform.backends.stderr import captured_stderr
from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.errors import Refused
from opconform.execute.adapters import through_model
from opconform.execute.backend import Backend, needs_extra
from opconform.execute.cache import cached, digest
from opconform.formats import Model, pytorch

with needs_extra("executorch"):
    import torch
    from executorch.runtime import Runtime
    from torch._export.verifier import SpecViolationError

    from opconform.backends.pytorch import defined, to_array, to_tensor

_NO_KERNEL = re.compile(r"Missing operator: \S+ \S+|Unhandled (\w+ )?dtype \S+ for \S+|Expect input tensor to be [^.]*")
_PLACE = re.compile(r"\[cpuinfo_utils[^[]*|\[\w+\.\w+:\d+\] |Check failed \(.*?\): ")  # in its log
# What may be left to the portable kernels around the operator that XNNPACK takes.
_COPIES = re.compile(r"getitem|(view|permute|squeeze|unsqueeze|expand|alias)_copy|dim_order|clone")
_LEFT_OUT = b""  # in the cache, in place of a program


def portable() -> Backend:
    """`executorch`"""
    return _backend("executorch", delegates=False)


def with_xnnpack() -> Backend:
    """`executorch-xnnpack`"""
    return _backend("executorch-xnnpack", delegates=True)


def _backend(name: str, delegates: bool) -> Backend:
    torch.set_num_threads(1)
    logging.disable(logging.WARNING)
    warnings.simplefilter("ignore", FutureWarning)
    run = through_model(partial(_to_model, delegates), partial(_run_model, version("executorch"), delegates))
    return Backend(run, version("executorch"), name, DEVIATIONS / f"{name}.yaml", {"torch": torch.__version__})


def _to_model(delegates: bool, case: Case) -> Model:
    model = pytorch.to_model(case)
    if delegates and not all(x.dtype in ("float32", "float16", "bfloat16") for x in case.tensors):
        raise NotImplementedError("without a quantizer, XNNPACK's partitioner takes only floats")
    return model


class _Module(torch.nn.Module):  # type: ignore[misc]
    """It holds the constants of `forward`, as a partitioner demands of weights."""

    def __init__(self, source: bytes, inputs: Sequence[Array]) -> None:
        super().__init__()
        names = defined(source)
        self.function = names["forward"]
        self.given = dict(zip(signature(self.function).parameters, map(to_tensor, inputs), strict=True))
        self.constants = names["CONSTANTS"]
        for name in self.constants:
            self.register_buffer(f"held_{name}", self.given.pop(name))

    def forward(self, *inputs: Any) -> Any:
        held = {name: getattr(self, f"held_{name}") for name in self.constants}
        return self.function(**dict(zip(self.given, inputs, strict=True)), **held)


def _run_model(release: str, delegates: bool, source: bytes, inputs: list[Array]) -> list[Array]:
    module = _Module(source, inputs)
    forms = [f"{x.dtype} {x.shape}" for x in inputs]
    constants = [to_array(x).tobytes() for x in module.buffers()]
    key = digest([release, torch.__version__, str(delegates), Path(__file__).read_bytes(), source, *forms, *constants])
    try:
        file = cached(f"executorch/{key}.pte", lambda path: path.write_bytes(_exported(module, delegates)))
    except SpecViolationError as error:
        raise Refused(str(error).strip().partition(" (")[0]) from None
    program = file.read_bytes()
    if program == _LEFT_OUT:
        raise NotImplementedError("XNNPACK's partitioner does not take the node")
    with captured_stderr() as written:
        try:
            method = Runtime.get().load_program(program).load_method("forward")
            return list(map(to_array, method.execute(list(module.given.values()))))
        except RuntimeError as error:
            if missing := _NO_KERNEL.search(written()):
                raise Refused(missing[0]) from None
            raise RuntimeError(_PLACE.sub("", written()).strip() or str(error)) from None


def _exported(module: _Module, delegates: bool) -> bytes:
    from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
    from executorch.exir import to_edge, to_edge_transform_and_lower

    exported = torch.export.export(module, tuple(module.given.values()))
    if not delegates:
        return bytes(to_edge(exported).to_executorch().buffer)
    edge = to_edge_transform_and_lower(exported, partitioner=[XnnpackPartitioner()])
    calls = list(_calls(edge))
    others = [call for call in calls if "call_delegate" not in call]
    return bytes(edge.to_executorch().buffer) if calls != others and all(map(_COPIES.search, others)) else _LEFT_OUT


def _calls(edge: Any) -> Iterator[str]:
    return (node.target.__name__ for node in edge.exported_program().graph.nodes if node.op == "call_function")
