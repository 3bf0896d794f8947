"""onert, the runtime of Samsung's ONE, with its `cpu` kernels."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path

from opconform import ops
from opconform.backends import DEVIATIONS
from opconform.backends.stderr import NO_KERNEL, captured_stderr
from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.errors import Refused, UserError
from opconform.execute.adapters import through_model
from opconform.execute.backend import Backend, needs_extra
from opconform.execute.cache import cache_folder
from opconform.formats import Model, tflite

with needs_extra("onert"):
    # The binding itself: the wrapper around it, `onert.infer`, fails on every uint8 model.
    from onert.native.libnnfw_api_pybind import exception, infer, prepare_config


def load() -> Backend:
    path = _model_in_memory()

    def run_model(model: bytes, inputs: list[Array]) -> list[Array]:
        path.write_bytes(model)
        with _errors_as(Refused):
            session = infer.nnfw_session(str(path), "cpu")
            session.set_prepare_config(prepare_config.ENABLE_INTERNAL_OUTPUT_ALLOC)
            session.prepare()
        with _errors_as(lambda reason: Refused(reason) if NO_KERNEL.search(reason) else RuntimeError(reason)):
            for index, values in enumerate(inputs):
                session.set_input(index, values)
            session.run()
            return [session.get_output(index).copy() for index in range(session.output_size())]

    def run_tflite(model: bytes, inputs: list[Array]) -> list[Array]:
        from opconform.formats.tflite.reader import read_graph  # the schema takes a while to import

        graph = read_graph(model)
        if any(graph.tensors[index].variable for index in graph.inputs):
            raise NotImplementedError("onert has no way to set or read the state of a layer")
        return run_model(model, inputs)

    deviations = DEVIATIONS / "onert.yaml"
    return Backend(through_model(_to_model, run_model), version("onert"), "onert", deviations, run_tflite=run_tflite)


def _to_model(case: Case) -> Model:
    model = tflite.to_model(case)
    if (missing := _missing_kernel(case)) and ops.is_valid(case):
        raise NotImplementedError(f"onert has no {missing}")
    return model


def _missing_kernel(case: Case) -> str | None:
    """What onert loads and prepares, and calls unsupported only when it is given inputs or runs."""
    x = case.inputs[0]
    for tensor in (x, *case.outputs):
        if tensor.dtype in ("int16", "float16", "bfloat16"):
            return f"{tensor.dtype} inputs or outputs"
    if (case.op, x.dtype) in (("max_pool", "int8"), ("fully_connected", "int8"), ("pad", "int32")):
        return f"{x.dtype} {case.op}"
    if (case.op, x.dtype) in (("transpose", "int8"), ("strided_slice", "int8"), ("strided_slice", "uint8")):
        return f"{x.dtype} {case.op}"
    if case.op == "lstm":  # it starts from zeros, in a buffer of its own
        return "way to set or read the state of an lstm"
    if case.op == "pad" and len(x.shape) > 4:
        return "pad of more than four axes"
    if (case.op, x.dtype) in (("tile", "uint8"), ("pow", "int32")):
        return f"{x.dtype} {case.op}"
    if case.op == "batch_to_space_nd" and x.dtype not in ("float32", "uint8"):
        return f"{x.dtype} {case.op}"
    if case.op == "reverse" and len(case.attrs["axes"]) > 1:
        return "reverse of several axes"
    rank = len(case.output.shape)
    if case.op == "squared_difference" and not 1 <= rank <= 4:
        return f"squared_difference of {rank} axes"
    if case.op == "floor_mod" and rank > 4 and x.shape != case.inputs[1].shape:
        return "floor_mod that broadcasts over more than four axes"
    return None


def _model_in_memory() -> Path:
    """A path that ends in .tflite, as onert demands, to a file that ends with this process.

    The link holds no data and means each reader's own descriptor, so one link in the cache serves all workers.
    """
    descriptor = os.memfd_create("model")
    link = cache_folder() / "onert" / f"descriptor-{descriptor}.tflite"
    try:
        link.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            link.symlink_to(f"/proc/self/fd/{descriptor}")
    except OSError as error:
        message = f"cannot write to the cache {cache_folder()}: {error.strerror}; set OPCONFORM_CACHE to another folder"
        raise UserError(message) from None
    return link


@contextmanager
def _errors_as(kind: Callable[[str], Exception]) -> Iterator[None]:
    """onert's exceptions hold only a status. The reason goes to standard error, and is taken from there."""
    with captured_stderr() as written:
        try:
            yield
        except exception.OnertError as error:
            raise kind(written() or str(error)) from None
