"""From one scale to another: multipliers, rescaling, quantizing and dequantizing."""
