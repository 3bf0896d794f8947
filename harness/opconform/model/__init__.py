"""From a .tflite model to its layers as specs, and to the layer that differs."""
