"""Renderers of a results file. The harness finds them through entry points."""
