op: mean
cases:
  - name: mean_whose_sum_passes_int64
    attrs: {axes: [0]}
    inputs: [{dtype: int64, shape: [2], data: [4611686018427387904, 4611686018427387904]}]
    output: {data: [4611686018427387904]}
