# Every axis has the same length, so that no shape tells a kernel which axis is meant.
op: prelu
cases:
  - {name: row_of_2_axes, inputs: [{dtype: float32, shape: [4, 4]}, {dtype: float32, shape: [4], constant: true}]}
  - {name: row_of_3_axes, inputs: [{dtype: float32, shape: [4, 4, 4]}, {dtype: float32, shape: [4], constant: true}]}
  - {name: row_of_4_axes, inputs: [{dtype: float32, shape: [3, 3, 3, 3]}, {dtype: float32, shape: [3], constant: true}]}
  - {name: matrix, inputs: [{dtype: float32, shape: [3, 3, 3, 3]}, {dtype: float32, shape: [3, 3], constant: true}]}
  - {name: planes, inputs: [{dtype: float32, shape: [3, 3, 3, 3]}, {dtype: float32, shape: [3, 1, 1], constant: true}]}
