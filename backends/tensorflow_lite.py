"""The TFLite interpreter inside TensorFlow, with its own kernels and no delegate."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any, Literal

from pydantic import Field

from opconform.backends import DEVIATIONS
from opconform.backends.interpreter import model_functions, on_interpreter
from opconform.core.case import Case
from opconform.execute.backend import Backend, Options, needs_extra
from opconform.ops.base import PerOutput

with needs_extra("tensorflow"):
    import tensorflow as tf


class TensorFlowLiteOptions(Options):
    kernels: Literal["optimized", "reference"] = Field("optimized", description="optimized or reference")


def load(options: TensorFlowLiteOptions) -> Backend:
    if options.kernels == "reference":
        run, resolver, profile = _run, "BUILTIN_REF", "tensorflow-lite-reference"
    else:
        run, resolver, profile = _run_guarded, "BUILTIN_WITHOUT_DEFAULT_DELEGATES", "tensorflow-lite"
    whole = model_functions(partial(_create, resolver))
    return Backend(partial(run, resolver), tf.__version__, profile, DEVIATIONS / f"{profile}.yaml", **whole)


def _create(resolver: str, model: bytes) -> Any:
    kernels = tf.lite.experimental.OpResolverType[resolver]
    return tf.lite.Interpreter(model_content=model, experimental_op_resolver_type=kernels)


def _run(resolver: str, case: Case) -> PerOutput:
    return on_interpreter(partial(_create, resolver))(case)


def _run_guarded(resolver: str, case: Case) -> PerOutput:
    """Cases that are known to crash run in a fork, as an error: a new worker takes seconds to import TensorFlow."""
    if case.op != "depthwise_conv" or len(case.inputs) == 3:
        return _run(resolver, case)
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as fork:
        return fork.submit(_run, resolver, case).result()
