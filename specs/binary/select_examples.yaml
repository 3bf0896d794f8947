# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: select
cases:
  - name: numpy_picks_columns
    inputs:
      - {dtype: bool, shape: [2], data: [true, false]}
      - {dtype: float32, shape: [2, 2], data: [[1, 2], [3, 4]]}
      - {dtype: float32, shape: [2, 2], data: [[5, 6], [7, 8]]}
    output: {data: [[1, 6], [3, 8]]}
  - name: rows_picks_rows
    attrs: {broadcasting: rows}
    inputs:
      - {dtype: bool, shape: [2], data: [true, false]}
      - {dtype: float32, shape: [2, 2], data: [[1, 2], [3, 4]]}
      - {dtype: float32, shape: [2, 2], data: [[5, 6], [7, 8]]}
    output: {data: [[1, 2], [7, 8]]}
