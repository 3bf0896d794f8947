op: softmax
cases:
  - name: shifted_difference_beyond_int32  # the shift is by 19
    inputs: [{dtype: int16, shape: [2], scale: 64, data: [0, 8192]}]
  - name: product_with_beta_rounds  # in float32 it moves the exponent of this difference by one step
    attrs: {beta: 0.81969583}
    inputs: [{dtype: int16, shape: [2], scale: 0.00030247378, data: [0, 6748]}]
