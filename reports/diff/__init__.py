"""Renderers of a comparison of two runs."""
