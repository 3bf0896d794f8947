"""How many faults in the C kernels the built-in suite catches. docs/project/catch-rate.md has the method."""
