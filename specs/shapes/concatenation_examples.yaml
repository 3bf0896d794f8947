# Outputs worked out from the definition. After: inputs that are appended whole, whatever the axis.
op: concatenation
cases:
  - name: rows_interleave
    inputs:
      - {dtype: int8, shape: [2, 1], data: [[1], [2]], scale: 0.5, zero_point: 3}
      - {dtype: int8, shape: [2, 2], data: [[3, 4], [5, 6]], scale: 0.5, zero_point: 3}
    output: {shape: [2, 3], data: [[1, 3, 4], [2, 5, 6]]}
  - name: three_along_the_first_axis
    attrs: {axis: 0}
    inputs:
      - {dtype: float32, shape: [1, 2], data: [1, 2]}
      - {dtype: float32, shape: [2, 2], data: [3, 4, 5, 6], constant: true}
      - {dtype: float32, shape: [1, 2], data: [7, 8]}
    output: {shape: [4, 2], data: [1, 2, 3, 4, 5, 6, 7, 8]}
