"""How a reproducer's script drives each runtime. The settings are those of the backend of the same name."""

from collections.abc import Mapping
from typing import NamedTuple


class Runtime(NamedTuple):
    format: str
    package: str
    imports: str
    run: str  # statements that take `model`, a path, `inputs` and `expected`, and set the list `actual`
    options: Mapping[str, str] = {}  # of the backend, with their defaults; the statements have them in capitals
    qdq: bool = False  # whether its ONNX models quantize around float operators that have no quantized form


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

_OPENVINO = """\
settings = {"INFERENCE_PRECISION_HINT": {"float32": "f32", "bfloat16": "bf16", "float16": "f16"}[PRECISION]}
if PRECISION == "float32":  # or it would round the inputs of a layer with 8-bit weights to 8 bits
    settings["DYNAMIC_QUANTIZATION_GROUP_SIZE"] = 0
if DEVICE == "CPU":
    settings["INFERENCE_NUM_THREADS"] = 1
actual = openvino.Core().compile_model(model, DEVICE, settings).create_infer_request().infer(inputs).to_tuple()"""

_OPENCV = """\
graph = onnx.load(model).graph
net = cv2.dnn.readNetFromONNX(str(model))
for declared, values in zip(graph.input, inputs):
    net.setInput(cv2.Mat(values, wrap_channels=False), declared.name)
actual = net.forward([declared.name for declared in graph.output])"""

_LITERT_GPU = """\
chromium = Path("/usr/lib/chromium")  # Debian's has a Vulkan loader and a software driver; a real GPU comes first
if (chromium / "vk_swiftshader_icd.json").exists():
    os.environ.setdefault("VK_ADD_DRIVER_FILES", str(chromium / "vk_swiftshader_icd.json"))
    ctypes.CDLL(ctypes.util.find_library("vulkan") or chromium / "libvulkan.so.1")
options = Options(HardwareAccelerator.GPU, gpu_options=GpuOptions(enforce_f32=True))
compiled = CompiledModel.from_buffer(model.read_bytes(), options=options)
if not compiled.is_fully_accelerated():
    sys.exit("the GPU accelerator does not take this operator, so the CPU would run it")
given, results = compiled.create_input_buffers(0), compiled.create_output_buffers(0)
for buffer, values in zip(given, inputs):
    buffer.write(values)
compiled.run_by_index(0, given, results)
actual = []
for buffer in results:
    form = buffer.get_tensor_details()
    actual.append(np.reshape(buffer.read(math.prod(form["shape"]), form["dtype"]), form["shape"]))"""

_ONERT = """\
session = infer.nnfw_session(str(model), "cpu")
session.set_prepare_config(prepare_config.ENABLE_INTERNAL_OUTPUT_ALLOC)
session.prepare()
for index, values in enumerate(inputs):
    session.set_input(index, values)
session.run()
actual = [session.get_output(index).copy() for index in range(session.output_size())]"""

_PYTORCH = """\
forward = runpy.run_path(str(model))["forward"]
if COMPILE != "off":
    forward = torch.compile(forward, backend=COMPILE, fullgraph=True, dynamic=False)
actual = [y.cpu().numpy() for y in forward(*(torch.from_numpy(values).to(DEVICE) for values in inputs))]"""

_EXECUTORCH = """\
source = runpy.run_path(str(model))
given = dict(zip(inspect.signature(source["forward"]).parameters, map(torch.from_numpy, inputs)))


class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        for name in source["CONSTANTS"]:
            self.register_buffer(f"held_{{name}}", given.pop(name))

    def forward(self, *tensors):
        held = {{name: getattr(self, f"held_{{name}}") for name in source["CONSTANTS"]}}
        return source["forward"](**dict(zip(given, tensors)), **held)


exported = torch.export.export(Model(), tuple(given.values()))
program = Runtime.get().load_program({lowered}.to_executorch().buffer)
actual = [y.numpy() for y in program.load_method("forward").execute(list(given.values()))]"""


def _executorch(lowered: str, imports: str) -> Runtime:
    imports = f"import inspect\nimport runpy\n\nimport torch\n{imports}\nfrom executorch.runtime import Runtime"
    return Runtime("pytorch", "executorch", imports, _EXECUTORCH.format(lowered=lowered))


def _openvino(format: str) -> Runtime:
    imports = 'sys.modules["openvino.tools.ovc"] = None  # its converter would send usage statistics\nimport openvino'
    return Runtime(format, "openvino", imports, _OPENVINO, {"precision": "float32", "device": "CPU"}, qdq=True)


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
    "onert": Runtime("tflite", "onert", "from onert.native.libnnfw_api_pybind import infer, prepare_config", _ONERT),
    "openvino": _openvino("onnx"),
    "openvino-tflite": _openvino("tflite"),
    "opencv": Runtime("onnx", "onnx opencv-python-headless", "import cv2\nimport onnx", _OPENCV, qdq=True),
    "litert-gpu": Runtime(
        "tflite",
        "ai-edge-litert",
        "import ctypes.util\nimport math\nimport os\n"
        "from ai_edge_litert.compiled_model import CompiledModel, GpuOptions, HardwareAccelerator, Options",
        _LITERT_GPU,
    ),
    "pytorch": Runtime("pytorch", "torch", "import runpy\nimport torch", _PYTORCH, {"device": "cpu", "compile": "off"}),
    "executorch": _executorch("to_edge(exported)", "from executorch.exir import to_edge"),
    "executorch-xnnpack": _executorch(
        "to_edge_transform_and_lower(exported, partitioner=[XnnpackPartitioner()])",
        "from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner\n"
        "from executorch.exir import to_edge_transform_and_lower",
    ),
}
USUAL_RUNTIMES = {"tflite": "tflite", "onnx": "onnxruntime", "pytorch": "pytorch"}  # by format
