"""Our .tflite files, as the schema's own classes read them."""

import numpy as np
import pytest
from ai_edge_litert import schema_py_generated as schema

from opconform.core.tensor import Tensor
from opconform.formats.tflite.writer import Operation, write_model


def depthwise(channels):
    values = np.arange(channels, dtype=np.int8).reshape(1, 1, 1, -1)
    x = Tensor("int8", values.shape, scale=0.5, zero_point=-7)
    weights = Tensor("int8", values.shape, values, tuple(2.0**-i for i in range(channels)), 0, "1HWO", True, 3)
    options = {"strideH": 2, "fusedActivationFunction": 3}
    return Operation("DEPTHWISE_CONV_2D", (x, weights, None), [x], "DepthwiseConv2DOptions", options)


def test_every_field_reads_back():
    content = write_model(depthwise(3))
    model = schema.ModelT.InitFromPackedBuf(content, 0)
    ((code,), (graph,)) = model.operatorCodes, model.subgraphs
    assert (content[4:8], model.version, code.builtinCode, code.deprecatedBuiltinCode) == (b"TFL3", 3, 4, 4)
    assert (list(graph.inputs), list(graph.outputs)) == ([0], [2])
    (operator,) = graph.operators
    assert (list(operator.inputs), list(operator.outputs)) == ([0, 1, -1], [2])
    assert (operator.builtinOptions.strideH, operator.builtinOptions.fusedActivationFunction) == (2, 3)
    x, weights, y = graph.tensors
    assert [(each.name, each.buffer) for each in graph.tensors] == [(b"input0", 0), (b"input1", 1), (b"output", 0)]
    assert (list(x.shape), x.type) == ([1, 1, 1, 3], schema.TensorType.INT8)
    assert (list(y.quantization.scale), list(y.quantization.zeroPoint)) == ([0.5], [-7])
    assert (list(weights.quantization.scale), list(weights.quantization.zeroPoint)) == ([1, 0.5, 0.25], [0, 0, 0])
    assert (weights.quantization.quantizedDimension, list(model.buffers[1].data)) == (3, [0, 1, 2])


@pytest.mark.parametrize("channels", [1, 3, 15, 16, 17])
def test_a_constant_is_aligned_whatever_lies_before_it(channels):
    buffer = schema.Model.GetRootAs(write_model(depthwise(channels))).Buffers(1)
    assert buffer.DataAsNumpy().tolist() == list(range(channels))
    assert buffer._tab.Vector(buffer._tab.Offset(4)) % 16 == 0


def test_a_misspelt_option_is_an_error():
    x = Tensor("float32", (1,))
    with pytest.raises(AttributeError, match="betta"):
        write_model(Operation("SOFTMAX", [x], [x], "SoftmaxOptions", {"betta": 1.0}))


IGNORES_DILATION_BEFORE_VERSION_2 = """
    import flatbuffers
    from ai_edge_litert import schema_py_generated as schema
    from ai_edge_litert.interpreter import OpResolverType, Interpreter
    from opconform.backends.interpreter import model_runner

    def create(content):
        model, builder = schema.ModelT.InitFromPackedBuf(content, 0), flatbuffers.Builder()
        if model.operatorCodes[0].version < 2:
            options = model.subgraphs[0].operators[0].builtinOptions
            options.dilationHFactor = options.dilationWFactor = 1
        builder.Finish(model.Pack(builder), file_identifier=b"TFL3")
        kernels = OpResolverType.BUILTIN_REF
        return Interpreter(model_content=bytes(builder.Output()), experimental_op_resolver_type=kernels)

    run_tflite = model_runner(create)
"""


def test_a_backend_may_ignore_what_came_after_the_stated_version(cli):
    spec = "op: depthwise_conv\nmatrix: {dtype: [float32, int8], shape: [[1, 7, 7, 2]], kernel: 3, dilation: [1, 2]}"
    backend = cli.write("versions.py", IGNORES_DILATION_BEFORE_VERSION_2)
    assert cli("run", cli.write("dilated.yaml", spec), "-b", backend, "-j", 1).statuses == ["pass"] * 4
