# Each pair of the usual types.
op: cast
matrix:
  dtype: &types [float32, int32, int64, bool]
  output_dtype: *types
  shape: [2, 3, 2, 4]
