"""Small .tflite models, built straight from the schema."""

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
        operator = schema.OperatorT(opcodeIndex=len(self.graph.operators), inputs=inputs, outputs=[output])
        if table:
            operator.builtinOptionsType = getattr(schema.BuiltinOptions, table)
            operator.builtinOptions = getattr(schema, f"{table}T")(**options)
        self.model.operatorCodes.append(schema.OperatorCodeT(builtinCode=code, deprecatedBuiltinCode=min(code, 127)))
        self.graph.operators.append(operator)
        self.graph.outputs = [output]
        return output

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
