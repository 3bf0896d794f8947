"""How many faults in the C kernels the built-in suite catches. docs/catch-rate.md has the method and the figures."""
