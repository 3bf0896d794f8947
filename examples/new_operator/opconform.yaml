# With the package installed, `plugins` is not needed.
plugins: [bag_of_rows.py]
specs: [specs]
backends:
  loops: {backend: backend.py}
  kernels: {sources: adapter.c}
