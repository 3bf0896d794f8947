format: 1
specs: [specs]
tolerance: {atol: 1e-6}
backends:
  mine: {backend: kernels.py, deviations: deviations.yaml}
