# Tables with one scale or one for each row, and bags of several sizes.
op: bag_of_rows
matrix:
  dtype: [float32, int8]
  shape: [[1, 1], [5, 3], [40, 17]]
  quantized_axis: [none, 0]
  indices_shape: [[1, 1], [3, 4], [2, 9]]
  values: [random, ties]
cases:
  # The rows are (1, -2) and (0.5, 3). Rows 1, 0 and 1 add up to (2, 4), which is 8 and 16 steps above 10.
  - name: a_scale_for_each_row
    inputs:
      - {dtype: int8, shape: [2, 2], data: [[2, -4], [2, 12]], scale: [0.5, 0.25], quantized_axis: 0}
      - {dtype: int32, shape: [1, 3], data: [1, 0, 1]}
    outputs:
      - {scale: 0.25, zero_point: 10, data: [18, 26]}
      - {data: [1, 0]}
