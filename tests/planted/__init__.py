"""Kernels with planted faults. They share no code with opconform's reference or its diagnosis."""
