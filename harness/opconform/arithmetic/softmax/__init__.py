"""Ways to compute softmax over the last axis of quantized values."""
