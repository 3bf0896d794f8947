"""The TFLite interpreter, from LiteRT."""

from importlib.metadata import version

from ai_edge_litert.interpreter import Interpreter, OpResolverType

from opconform.errors import Refused
from opconform.execute.adapters import through_model
from opconform.execute.backend import Backend, Options
from opconform.formats.tflite import to_model
from opconform.tensor import Array


def reference(options: Options) -> Backend:
    """`tflite`: the reference kernels."""
    return Backend(through_model(to_model, _run), version("ai-edge-litert"), "tflite")


def _run(model: bytes, inputs: list[Array]) -> list[Array]:
    try:
        interpreter = Interpreter(model_content=model, experimental_op_resolver_type=OpResolverType.BUILTIN_REF)
        interpreter.allocate_tensors()
    except (RuntimeError, ValueError) as error:
        raise Refused(" ".join(str(error).split())) from None
    for details, values in zip(interpreter.get_input_details(), inputs, strict=True):
        interpreter.set_tensor(details["index"], values)
    interpreter.invoke()
    return [interpreter.get_tensor(details["index"]) for details in interpreter.get_output_details()]
