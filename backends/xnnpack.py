"""XNNPACK, as the delegate that LiteRT applies by default."""

from importlib.metadata import version

from ai_edge_litert.interpreter import Interpreter, OpResolverType

from opconform.backends import DEVIATIONS
from opconform.backends.interpreter import model_functions, on_interpreter
from opconform.execute.backend import Backend


def load() -> Backend:
    return Backend(
        on_interpreter(_create, delegated=True),
        version("ai-edge-litert"),
        "xnnpack",
        DEVIATIONS / "xnnpack.yaml",
        **model_functions(_create, delegated=True),
    )


def _create(model: bytes) -> Interpreter:
    return Interpreter(model_content=model, experimental_op_resolver_type=OpResolverType.BUILTIN)
