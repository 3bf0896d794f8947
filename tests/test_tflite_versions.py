"""Operator versions, against TensorFlow's converter."""

from dataclasses import replace

import numpy as np
import pytest
from ai_edge_litert import schema_py_generated as schema

from built_in_specs import loaded
from opconform.formats import require_constant
from opconform.formats.tflite import to_model
from opconform.formats.tflite.cases import operation_of
from opconform.formats.tflite.reader import read_graph
from opconform.formats.tflite.writer import write_model
from opconform.generate.cases import generate_case

pytestmark = pytest.mark.needs("runtime")

NO_SUCH_OPERATOR = {  # in the converter
    ("L2_POOL_2D", "float32", "float32"),
    ("SOFTMAX", "int8", "int16"),
    ("PRELU", "int16", "int16"),
    ("ADD_N", "int8", "int8"),
    ("CONV_3D_TRANSPOSE", "float32", "float32"),  # it fails to export some of these
}


# These are fixtures, so that collecting the tests does not import TensorFlow.
@pytest.fixture(scope="module")
def tf():
    return pytest.importorskip("tensorflow")


@pytest.fixture
def convert():
    return pytest.importorskip("tensorflow.lite.python.convert")


def versions(content):
    codes = schema.ModelT.InitFromPackedBuf(content, 0).operatorCodes
    names = {code: name for name, code in vars(schema.BuiltinOperator).items() if name.isupper()}
    return {names[code.builtinCode]: code.version for code in codes}


def varied_cases():
    """Of the small built-in cases, one for each operator, type and written version, at its lowest and highest rank."""
    found = {}
    for template in (template for spec in loaded("*") for template in spec.templates):
        case = template.case
        if case.reject or sum(x.size for x in case.inputs) > 500:
            continue
        ones = (replace(x, data=np.ones(x.shape, x.dtype)) for x in case.inputs)
        try:
            require_constant(("bfloat16", "int4"), case, "TFLite")
            operation = operation_of(replace(case, inputs=tuple(ones)))
            write_model(operation)
        except NotImplementedError:
            continue
        flags = tuple(name for name, value in operation.options.items() if value is True)
        x, y = operation.inputs[0], operation.outputs[0]
        kind = operation.operator, x.dtype, x.is_quantized, y.dtype, flags, operation.version
        found.setdefault(kind, {}).setdefault(len(x.shape), template)
    return [generate_case(by_rank[rank]) for by_rank in found.values() for rank in {min(by_rank), max(by_rank)}]


@pytest.fixture(scope="module")
def after_quantizing_to_int16(tf):
    """The versions that post-training quantization writes, which are not the exporter's."""

    @tf.function(input_signature=[tf.TensorSpec([1, 4, 4, 2])])
    def model(x):
        y = tf.nn.depthwise_conv2d(
            tf.nn.conv2d(x, tf.ones([3, 3, 2, 2]), 1, "SAME"), tf.ones([3, 3, 2, 1]), [1] * 4, "SAME"
        )
        return tf.matmul(tf.reshape(y[:, ::2], [-1, 2]), tf.ones([2, 3]))

    converter = tf.lite.TFLiteConverter.from_concrete_functions([model.get_concrete_function()], model)
    converter.optimizations = [tf.lite.Optimize.DEFAULT]
    converter.representative_dataset = lambda: [[np.ones([1, 4, 4, 2], np.float32)]]
    converter.target_spec.supported_ops = [tf.lite.OpsSet.EXPERIMENTAL_TFLITE_BUILTINS_ACTIVATIONS_INT16_WEIGHTS_INT8]
    return versions(converter.convert())


def test_versions_are_the_converters(convert, after_quantizing_to_int16):
    compared = {}
    for case in varied_cases():
        ((operator, ours),) = versions(to_model(case).content).items()
        if (operator, case.inputs[0].dtype, case.output.dtype) in NO_SUCH_OPERATOR:
            continue
        unversioned = write_model(replace(operation_of(case), version=1))
        exported = convert.mlir_to_flatbuffer(convert.flatbuffer_to_mlir(unversioned))
        if operator == "PRELU" and exported[4:8] != b"TFL3":
            continue  # the converter takes only some of the shapes that the kernels do
        before, after = (read_graph(content).nodes for content in (unversioned, exported))
        if [each.operator for each in after] != [operator]:
            continue  # the converter found that it does nothing
        is_int16 = case.inputs[0].dtype == "int16"
        least = after_quantizing_to_int16.get(operator, 1) if is_int16 else 1
        moves_option = before[0].stated != after[0].stated  # the exporter sets pot_scale_int16 and drops a bias type
        if is_int16 and (moves_option or "quantizedBiasType" in before[0].options):
            assert ours >= least, case.id
            continue
        compared[case.id] = operator, ours, max(versions(exported)[operator], least)
    assert {id: each for id, each in compared.items() if each[1] != each[2]} == {}
    assert len({(operator, ours) for operator, ours, _ in compared.values()}) > 70
