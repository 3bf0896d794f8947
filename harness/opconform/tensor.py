"""The tensor's names, where backends import them."""

from opconform.core.tensor import Array, DepthwiseFilter, Shape, Tensor, rearrange

__all__ = ["Array", "DepthwiseFilter", "Shape", "Tensor", "rearrange"]
