# Matrices that cannot be multiplied.
op: [batch_matmul, scaled_matmul]
cases:
  - name: inner_lengths_differ
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: float32, shape: [4, 2]}]
    output: reject
  - name: inner_length_of_one
    inputs: [{dtype: float32, shape: [2, 1]}, {dtype: float32, shape: [3, 2]}]
    output: reject
  - name: transposed_lengths_differ
    attrs: {transpose_b: true}
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: float32, shape: [3, 2]}]
    output: reject
  - name: batches_differ
    inputs: [{dtype: float32, shape: [2, 2, 3]}, {dtype: float32, shape: [3, 3, 2]}]
    output: reject
