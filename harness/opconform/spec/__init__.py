"""From YAML to a checked spec, and back."""
