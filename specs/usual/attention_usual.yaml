# One query and several, with each kind of mask and with shared heads.
op: [attention, cached_attention]
matrix:
  shape: [[1, 4, 1, 8], [2, 4, 3, 8]]
  keys: [3, 5]
  heads_per_key: [1, 2]
  causal: [false, true]
  mask_dtype: [none, float32, bool]
