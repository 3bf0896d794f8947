"""Asking runtimes for the outputs of a layer that is no case. Each runs in a process that may die."""

from dataclasses import dataclass

from opconform.core.result import Reply
from opconform.errors import UserError
from opconform.execute.backend import ModelRequest
from opconform.execute.discovery import Source, installed
from opconform.execute.executors import Workers
from opconform.formats import Model


@dataclass(frozen=True)
class Supplier:
    name: str
    function: str  # of `opconform.backends.suppliers`
    backend: str = ""  # the built-in one that runs the same code

    def run(self, workers: Workers, format: str, model: Model, timeout: float) -> Reply:
        source = Source(self.name, "", entry_point=f"opconform.backends.suppliers:{self.function}")
        try:
            return workers.of(source, timeout).run_model(ModelRequest(f"run_{format}", *model))
        except UserError:  # it is not installed
            return Reply("unsupported")


SUPPLIERS = {  # by format, in the order in which they are asked
    "tflite": (
        Supplier("LiteRT's reference kernels", "litert", "tflite"),
        Supplier("TFLite Micro", "micro", "tflite-micro"),
        Supplier("LiteRT's optimized kernels", "litert_optimized", "tflite-optimized"),
    ),
    "onnx": (
        Supplier("ONNX's reference evaluator", "onnx_reference"),
        Supplier("ONNX Runtime", "onnxruntime", "onnxruntime"),
    ),
}


def is_own_supplier(backend: Source, name: str) -> bool:
    """Whether comparing the backend with the supplier of this name would compare it with itself."""
    same = (each.backend for suppliers in SUPPLIERS.values() for each in suppliers if each.name == name)
    return any(installed().get(each) == backend.entry_point for each in same)
