"""YAML → checked spec → cases → input values."""
