"""How a reproducer's script drives each runtime. The settings are those of the backend of the same name."""

from typing import NamedTuple


class Runtime(NamedTuple):
    format: str
    package: str
    imports: str
    run: str  # statements that take `model`, a path, `inputs` and `expected`, and set the list `actual`


_INTERPRET = """\
interpreter = Interpreter(model_path=str(model), experimental_op_resolver_type=OpResolverType.{resolver})
interpreter.allocate_tensors()
{check}for details, values in zip(interpreter.get_input_details(), inputs):
    interpreter.set_tensor(details["index"], values)
interpreter.invoke()
actual = [interpreter.get_tensor(details["index"]) for details in interpreter.get_output_details()]"""

_DELEGATED = """\
if not any(node["op_name"] == "DELEGATE" for node in interpreter._get_ops_details()):
    sys.exit("XNNPACK does not take this operator, so TFLite's own kernel would run")
"""

_MICRO = """\
arena_size = 2**16 + 4 * model.stat().st_size + 40 * sum(x.size for x in inputs + expected)  # with room to spare
interpreter = Interpreter.from_bytes(model.read_bytes(), arena_size=arena_size)
for index, values in enumerate(inputs):
    interpreter.set_input(values, index)
interpreter.invoke()
actual = [interpreter.get_output(index) for index in range(len(expected))]"""

_ONNXRUNTIME = """\
options = onnxruntime.SessionOptions()
options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL  # run the nodes as written
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(str(model), options, ["CPUExecutionProvider"])
actual = session.run(None, {declared.name: values for declared, values in zip(session.get_inputs(), inputs)})"""


def _litert(resolver: str, check: str = "") -> Runtime:
    imports = "from ai_edge_litert.interpreter import Interpreter, OpResolverType"
    return Runtime("tflite", "ai-edge-litert", imports, _INTERPRET.format(resolver=resolver, check=check))


def _tensorflow(resolver: str) -> Runtime:
    names = "Interpreter, OpResolverType = tf.lite.Interpreter, tf.lite.experimental.OpResolverType\n"
    run = names + _INTERPRET.format(resolver=resolver, check="")
    return Runtime("tflite", "tensorflow", "import tensorflow as tf", run)


RUNTIMES = {
    "tflite": _litert("BUILTIN_REF"),
    "tflite-optimized": _litert("BUILTIN_WITHOUT_DEFAULT_DELEGATES"),
    "xnnpack": _litert("BUILTIN", _DELEGATED),
    "tflite-micro": Runtime(
        "tflite", "--pre tflite-micro", "from tflite_micro.python.tflite_micro.runtime import Interpreter", _MICRO
    ),
    "tensorflow-lite": _tensorflow("BUILTIN_WITHOUT_DEFAULT_DELEGATES"),
    "tensorflow-lite-reference": _tensorflow("BUILTIN_REF"),
    "onnxruntime": Runtime("onnx", "onnxruntime", "import onnxruntime", _ONNXRUNTIME),
}
USUAL_RUNTIMES = {"tflite": "tflite", "onnx": "onnxruntime"}  # by format
