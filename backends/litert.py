"""The TFLite interpreter, from LiteRT, with its own kernels."""

from importlib.metadata import version

from ai_edge_litert.interpreter import Interpreter, OpResolverType

from opconform.backends import DEVIATIONS
from opconform.backends.interpreter import model_functions, on_interpreter
from opconform.execute.backend import Backend


def reference() -> Backend:
    """`tflite`"""
    return _backend(OpResolverType.BUILTIN_REF, "tflite")


def optimized() -> Backend:
    """`tflite-optimized`"""
    return _backend(OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES, "tflite-optimized")


def _backend(resolver: OpResolverType, profile: str) -> Backend:
    def create(model: bytes) -> Interpreter:
        return Interpreter(model_content=model, experimental_op_resolver_type=resolver)

    deviations = DEVIATIONS / f"{profile}.yaml"
    return Backend(on_interpreter(create), version("ai-edge-litert"), profile, deviations, **model_functions(create))
