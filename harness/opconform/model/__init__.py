"""From a model file to its layers as specs, and to the layer that differs."""
