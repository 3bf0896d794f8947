"""The entries of `TFLITE`, in a module for each family of operators."""
