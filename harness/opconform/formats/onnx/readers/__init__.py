"""The entries of `ONNX_READERS`, in a module for each family of operators."""
