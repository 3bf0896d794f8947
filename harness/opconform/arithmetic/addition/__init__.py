"""Ways to add and subtract quantized tensors."""
