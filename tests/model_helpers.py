"""Small .tflite models, built straight from the schema."""

from contextlib import contextmanager

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema

from opconform.formats.tflite.excerpt import AlignedBuffer


class Builder:
    """Methods that add a tensor or a layer return the index of that tensor, or of the layer's output."""

    def __init__(self):
        self.rng = np.random.default_rng(0)
        self.graph = schema.SubGraphT(tensors=[], inputs=[], operators=[])
        self.model = schema.ModelT(version=3, subgraphs=[self.graph], buffers=[AlignedBuffer()], operatorCodes=[])

    def tensor(self, shape, dtype="int8", scale=None, zero_point=0, name="tensor", axis=0):
        tensor = schema.TensorT(name=name, shape=list(shape), type=getattr(schema.TensorType, dtype.upper()))
        if scale is not None:
            scales = np.float32(scale).ravel()
            tensor.quantization = schema.QuantizationParametersT(
                scale=scales, zeroPoint=np.full(len(scales), zero_point, np.int64), quantizedDimension=axis
            )
        self.graph.tensors.append(tensor)
        return len(self.graph.tensors) - 1

    def input(self, *arguments, **settings):
        self.graph.inputs.append(self.tensor(*arguments, **settings))
        return self.graph.inputs[-1]

    def constant(self, values, dtype="int32", **settings):
        values = np.asarray(values, dtype)
        index = self.tensor(values.shape, dtype, **settings)
        self.graph.tensors[index].buffer = len(self.model.buffers)
        self.model.buffers.append(AlignedBuffer(values.tobytes()))
        return index

    def layer(self, name, inputs, output, table="", **options):
        code = getattr(schema.BuiltinOperator, name)
        operator = schema.OperatorT(opcodeIndex=len(self.model.operatorCodes), inputs=inputs, outputs=[output])
        if table:
            operator.builtinOptionsType = getattr(schema.BuiltinOptions, table)
            operator.builtinOptions = getattr(schema, f"{table}T")(**options)
        self.model.operatorCodes.append(schema.OperatorCodeT(builtinCode=code, deprecatedBuiltinCode=min(code, 127)))
        self.graph.operators.append(operator)
        self.graph.outputs = [output]
        return output

    def statement(self, name, inputs, table="", **options):
        """A layer without outputs."""
        outputs = self.graph.outputs
        self.layer(name, inputs, 0, table, **options)
        self.graph.operators[-1].outputs, self.graph.outputs = [], outputs

    def handle(self, name):
        return self.layer(
            "VAR_HANDLE", [], self.tensor([], "resource"), "VarHandleOptions", container="", sharedName=name
        )

    def assign(self, name, value):
        outputs = self.graph.outputs
        self.statement("ASSIGN_VARIABLE", [self.handle(name), value])
        self.graph.outputs = outputs

    def custom(self, name, inputs, output):
        self.layer("CUSTOM", inputs, output)
        self.model.operatorCodes[-1].customCode = name
        return output

    @contextmanager
    def subgraph(self):
        """Within it, tensors and layers go to a new subgraph, whose number it gives."""
        outer, self.graph = self.graph, schema.SubGraphT(tensors=[], inputs=[], outputs=[], operators=[])
        self.model.subgraphs.append(self.graph)
        yield len(self.model.subgraphs) - 1
        self.graph = outer

    def depthwise(self, x, stride, name="depthwise"):
        """3x3 with `same` padding, quantized per channel."""
        _, height, width, channels = self.graph.tensors[x].shape
        scales = self.rng.uniform(0.002, 0.004, channels)
        weights = self.constant(self.rng.integers(-127, 128, (1, 3, 3, channels)), "int8", scale=scales, axis=3)
        bias = self.constant(self.rng.integers(-500, 500, channels), scale=scales * 0.05)
        y = self.tensor([1, -(-height // stride), -(-width // stride), channels], scale=0.05, zero_point=3, name=name)
        options = {"strideH": stride, "strideW": stride, "depthMultiplier": 1}
        return self.layer("DEPTHWISE_CONV_2D", [x, weights, bias], y, "DepthwiseConv2DOptions", **options)

    def lstm(self, x, cells):
        """Float32, with its state in two variables. Operands 1 to 4 and 5 to 8 are the gates' two kinds of weights."""
        _, steps, width = self.graph.tensors[x].shape
        shapes = [(cells, width)] * 4 + [(cells, cells)] * 4 + [(cells,)] * 4
        drawn = [self.constant(self.rng.normal(size=shape), "float32") for shape in shapes]
        state = [self.tensor([1, cells], "float32") for _ in range(2)]
        for index in state:
            self.graph.tensors[index].isVariable = True
        inputs = [x, *drawn[:8], -1, -1, -1, *drawn[8:], -1, -1, *state, -1, -1, -1, -1]
        y, tanh = self.tensor([1, steps, cells], "float32"), schema.ActivationFunctionType.TANH
        table = "UnidirectionalSequenceLSTMOptions"
        return self.layer("UNIDIRECTIONAL_SEQUENCE_LSTM", inputs, y, table, fusedActivationFunction=tanh)

    def content(self):
        builder = flatbuffers.Builder()
        builder.Finish(self.model.Pack(builder), file_identifier=b"TFL3")
        return bytes(builder.Output())

    def save(self, cli, name="model.tflite"):
        (cli.folder / name).write_bytes(self.content())
        return name


def classifier(name="depthwise"):
    """Depthwise layers of strides 1, 2, 1, 2; Keras's flatten, with its shape arithmetic; a dense layer; softmax."""
    b = Builder()
    x = b.input([1, 8, 8, 4], scale=0.05, zero_point=-2)
    b.graph.tensors[x].shapeSignature = [-1, 8, 8, 4]
    for stride in (1, 2, 1, 2):
        x = b.depthwise(x, stride, name)
    shape = b.layer("SHAPE", [x], b.tensor([4], "int32"), "ShapeOptions", outType=schema.TensorType.INT32)
    bounds = [b.constant([n]) for n in (0, 1, 1)]
    batch = b.layer("STRIDED_SLICE", [shape, *bounds], b.tensor([], "int32"), "StridedSliceOptions", shrinkAxisMask=1)
    shape = b.layer("PACK", [batch, b.constant(16)], b.tensor([2], "int32"), "PackOptions", valuesCount=2)
    x = b.layer("RESHAPE", [x, shape], b.tensor([1, 16], scale=0.05, zero_point=3))
    weights = b.constant(b.rng.integers(-127, 128, (5, 16)), "int8", scale=0.01)
    x = b.layer("FULLY_CONNECTED", [x, weights, -1], b.tensor([1, 5], scale=0.06), "FullyConnectedOptions")
    b.layer("SOFTMAX", [x], b.tensor([1, 5], scale=1 / 256, zero_point=-128), "SoftmaxOptions", beta=1.0)
    return b


def floats(*operators):
    """A row of float layers that take no options."""
    b = Builder()
    x = b.input([1, 6], "float32")
    for operator in operators:
        x = b.layer(operator, [x], b.tensor([1, 6], "float32"))
    return b


def streaming():
    """A wake word's block: each frame joins the four before it, which a variable keeps, under a kernel of five taps."""
    b, like = Builder(), {"scale": 0.05, "zero_point": -3}
    x = b.input([1, 1, 1, 8], **like)
    with b.subgraph() as setup:
        b.assign("history", b.constant(np.full((1, 4, 1, 8), -3), "int8", **like))
    b.statement("CALL_ONCE", [], "CallOnceOptions", initSubgraphIndex=setup)
    past = b.layer("READ_VARIABLE", [b.handle("history")], b.tensor([1, 4, 1, 8], **like))
    window = b.layer("CONCATENATION", [past, x], b.tensor([1, 5, 1, 8], **like), "ConcatenationOptions", axis=1)
    bounds = [b.constant(each) for each in ([0, 1, 0, 0], [1, 5, 1, 8], [1, 1, 1, 1])]
    b.assign(
        "history", b.layer("STRIDED_SLICE", [window, *bounds], b.tensor([1, 4, 1, 8], **like), "StridedSliceOptions")
    )
    weights = b.constant(b.rng.integers(-127, 128, (1, 5, 1, 8)), "int8", scale=0.003)
    options = {"strideH": 1, "strideW": 1, "depthMultiplier": 1, "padding": schema.Padding.VALID}
    inputs = [window, weights, b.constant(np.zeros(8), scale=0.05 * 0.003)]
    y = b.layer("DEPTHWISE_CONV_2D", inputs, b.tensor([1, 1, 1, 8], scale=0.03), "DepthwiseConv2DOptions", **options)
    b.layer("RELU", [y], b.tensor([1, 1, 1, 8], scale=0.03))
    return b


def resnet(dtype="int8"):
    """ResNet-8's sixteen layers, with fewer channels. The shortcuts of its last two blocks are layers 6 and 10."""
    b = Builder()
    like = {} if dtype == "float32" else {"scale": 0.05, "zero_point": 128 * (dtype == "uint8") - 5}

    def weighted(x, shape):
        spread = 1.5 / np.prod(shape[1:]) ** 0.5
        if dtype == "float32":
            return [x, *(b.constant(b.rng.normal(0, spread, each), dtype) for each in (shape, shape[:1]))]
        zero = 120 * (dtype == "uint8")
        weights = b.constant(zero + b.rng.integers(-120, 121, shape), dtype, scale=spread / 100, zero_point=zero)
        return [
            x,
            weights,
            b.constant(b.rng.integers(-500, 500, shape[0]), scale=np.float32(0.05) * np.float32(spread / 100)),
        ]

    def conv(x, channels, kernel=3, stride=1, relu=False):
        _, size, _, depth = b.graph.tensors[x].shape
        y = b.tensor([1, size // stride, size // stride, channels], dtype, name=f"net/conv:{x}", **like)
        options = {"strideH": stride, "strideW": stride, "fusedActivationFunction": int(relu)}
        return b.layer("CONV_2D", weighted(x, (channels, kernel, kernel, depth)), y, "Conv2DOptions", **options)

    x = conv(b.input([1, 16, 16, 3], dtype, name="image", **like), 4, relu=True)
    for channels, stride in ((4, 1), (8, 2), (16, 2)):
        y = conv(conv(x, channels, stride=stride, relu=True), channels)
        x = conv(x, channels, 1, stride) if stride > 1 else x
        x = b.layer(
            "ADD", [x, y], b.tensor(b.graph.tensors[y].shape, dtype, **like), "AddOptions", fusedActivationFunction=1
        )
    window = {"filterHeight": 4, "filterWidth": 4, "strideH": 4, "strideW": 4}
    x = b.layer("AVERAGE_POOL_2D", [x], b.tensor([1, 1, 1, 16], dtype, **like), "Pool2DOptions", **window)
    x = b.layer("RESHAPE", [x, b.constant([1, 16])], b.tensor([1, 16], dtype, **like))
    x = b.layer("FULLY_CONNECTED", weighted(x, (10, 16)), b.tensor([1, 10], dtype, **like), "FullyConnectedOptions")
    shares = {"scale": 1 / 256, "zero_point": -128 * (dtype == "int8")} if like else {}
    b.layer("SOFTMAX", [x], b.tensor([1, 10], dtype, **shares), "SoftmaxOptions", beta=1.0)
    return b


def blamed(outcome, backend=0):
    """The layers that a check calls wrong on their own."""
    model = outcome.report["model"]
    chain, positions = model["chains"][backend], {layer["spec"]: layer["position"] for layer in model["layers"]}
    failed = (each for each in outcome.results if each["status"] == "fail" and each["backend"] == chain["backend"])
    compared = (each["position"] for each in chain["comparisons"] if each["status"] == "fail")
    return sorted({*(positions[each["case"].partition("/")[0]] for each in failed), *compared})
