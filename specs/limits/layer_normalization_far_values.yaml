# Rows that are constant or nearly so, whose variance may round below 0; and ones whose squares leave float16.
op: [layer_normalization, rms_normalization, instance_normalization]
matrix:
  dtype: [float32, float16]
  shape: [[2, 6, 19], [1, 4, 64]]
  values: [0..0, 100.1..100.1, 30..30.001, -2000..2000, -0.0001..0.0001]
