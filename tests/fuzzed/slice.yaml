# Small cases that meet known deviations.
op: slice
cases:
  - name: slice_of_six_axes
    attrs: {begin: 1}
    inputs: [{dtype: float32, shape: [2, 2, 2, 2, 2, 3]}]
