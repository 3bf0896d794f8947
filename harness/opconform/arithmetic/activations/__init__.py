"""Ways to take quantized values through an activation function."""
