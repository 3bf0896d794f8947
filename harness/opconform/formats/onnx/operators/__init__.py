"""The entries of `ONNX`, in a module for each family of operators.

A quantized operator is its QLinear form where there is one, else DequantizeLinear, the float operator and
QuantizeLinear.
"""
