"""A conformance harness for neural-network operators."""

__version__ = "0.1.0"
