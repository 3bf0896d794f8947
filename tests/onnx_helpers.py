"""Small .onnx models, in the forms that exporters and onnxruntime's quantizer write."""

import numpy as np
import onnx
from onnx import helper, numpy_helper


class Builder:
    """An operator is a method that takes names or constants, and returns the name of its output."""

    def __init__(self, opset=23, prefix="t"):
        self.opset, self.prefix, self.rng = opset, prefix, np.random.default_rng(0)
        self.nodes, self.inputs, self.constants = [], [], []

    def input(self, name, shape, dtype="float32"):
        self.inputs.append(helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), shape))
        return name

    def weights(self, *shape):
        return self.rng.normal(0, 1 / np.sqrt(max(shape)), shape).astype(np.float32)

    def _name(self, operand):
        if isinstance(operand, str):
            return operand
        values = np.float32(operand) if isinstance(operand, float) else np.asarray(operand)
        self.constants.append(
            numpy_helper.from_array(np.asarray(values), f"{self.prefix}_constant{len(self.constants)}")
        )
        return self.constants[-1].name

    def __getattr__(self, op):
        def add(*operands, outputs=1, **attributes):
            names = [f"/{self.prefix}/{op}_{len(self.nodes)}:{n}" for n in range(outputs)]
            self.nodes.append(helper.make_node(op, list(map(self._name, operands)), names, **attributes))
            return names if outputs > 1 else names[0]

        return add

    def graph(self, *outputs):
        declared = [helper.make_empty_tensor_value_info(name) for name in outputs or self.nodes[-1].output[:1]]
        return helper.make_graph(self.nodes, self.prefix, self.inputs, declared, self.constants)

    def save(self, folder, *outputs, **options):
        domains = {node.domain for node in self.nodes} - {""}
        opsets = [helper.make_opsetid("", self.opset), *(helper.make_opsetid(domain, 1) for domain in domains)]
        onnx.save(
            helper.make_model(self.graph(*outputs), opset_imports=opsets, ir_version=10),
            folder / "model.onnx",
            **options,
        )
        return "model.onnx"


def encoder():
    """One block of MiniLM as it is exported at opset 11: normalization and GELU spelled out, and shapes computed."""
    b = Builder(11)
    ids, mask = (b.input(name, ["batch_size", "sequence_length"], "int64") for name in ("input_ids", "attention_mask"))

    def normalized(x):
        centred = b.Sub(x, b.ReduceMean(x, axes=[-1]))
        return b.Div(centred, b.Sqrt(b.Add(b.ReduceMean(b.Pow(centred, 2.0), axes=[-1]), 1e-12)))

    def dense(x, rows=32, columns=32):
        return b.Add(b.MatMul(x, b.weights(rows, columns)), b.weights(columns))

    def reshaped(x, *last):
        return b.Reshape(x, b.Concat(b.Shape(ids), last, axis=0))

    hidden = b.Mul(b.Sub(1.0, b.Cast(b.Unsqueeze(mask, axes=[1, 2]), to=1)), -3.4e38)
    x = normalized(b.Gather(b.weights(500, 32), ids))
    query, key, value = (
        b.Transpose(reshaped(dense(x), 4, 8), perm=perm) for perm in ([0, 2, 1, 3], [0, 2, 3, 1], [0, 2, 1, 3])
    )
    blend = b.MatMul(b.Softmax(b.Add(b.Div(b.MatMul(query, key), 8**0.5), hidden), axis=3), value)
    x = normalized(b.Add(x, dense(reshaped(b.Transpose(blend, perm=[0, 2, 1, 3]), 32))))
    wide = dense(x, 32, 64)
    normalized(b.Add(x, dense(b.Mul(b.Mul(wide, b.Add(b.Erf(b.Div(wide, 2**0.5)), 1.0)), 0.5), 64, 32)))
    return b


def quantized_cnn(folder, form, activations):
    """Save a network as onnxruntime's quantizer writes it, and an input for it as x.npy."""
    from onnxruntime import quantization

    b = Builder(17)
    x = b.Relu(b.Conv(b.input("x", [1, 3, 12, 12]), b.weights(8, 3, 3, 3), b.weights(8), pads=[1] * 4))
    y = b.Clip(b.Conv(x, b.weights(8, 1, 3, 3), b.weights(8), group=8, pads=[1] * 4), 0.0, 6.0)
    x = b.MaxPool(b.Add(x, b.Mul(y, b.Sigmoid(y))), kernel_shape=[2, 2], strides=[2, 2])
    x = b.Concat(x, b.AveragePool(x, kernel_shape=[3, 3], pads=[1] * 4), axis=1)
    y = b.Softmax(b.Gemm(b.Flatten(b.GlobalAveragePool(x)), b.weights(10, 16), b.weights(10), transB=1))
    graph = b.graph()
    graph.output[0].CopyFrom(helper.make_tensor_value_info(y, onnx.TensorProto.FLOAT, [1, 10]))
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=10)
    samples = [{"x": b.rng.uniform(-1, 1, (1, 3, 12, 12)).astype(np.float32)} for _ in range(8)]
    np.save(folder / "x.npy", samples[0]["x"])

    class Samples(quantization.CalibrationDataReader):
        def get_next(self):
            return samples.pop() if samples else None

    kind = {"int8": quantization.QuantType.QInt8, "uint8": quantization.QuantType.QUInt8}[activations]
    options = {
        "quant_format": quantization.QuantFormat[form],
        "activation_type": kind,
        "per_channel": True,
        "reduce_range": True,
    }
    quantization.quantize_static(model, folder / "model.onnx", Samples(), **options)
    return "model.onnx"
