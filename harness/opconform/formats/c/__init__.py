"""A case for C kernels: its parameters, the runner's records, and C source."""
