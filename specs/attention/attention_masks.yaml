# Shared heads, more or fewer keys than queries, and masks that broadcast. After: a causal mask at the wrong offset,
# heads paired with the wrong keys, a factor from the wrong length, and a cap after the mask.
op: [attention, cached_attention]
matrix:
  shape: [[1, 2, 1, 4], [2, 4, 3, 8], [1, 6, 17, 5], [1, 2, 33, 64]]
  keys: [1, 3, 20]
  value_features: [3, 16]
  heads_per_key: [1, 2]
  causal: [false, true]
  factor: [0, 0.75]
  softcap: [0, 2]
  mask_dtype: [none, float32, bool]
  mask_axes: [2, 3, 4]
cover: 3
