# Small cases that meet known deviations.
op: select
cases:
  - name: condition_for_each_row
    attrs: {broadcasting: rows}
    inputs:
      - {dtype: bool, shape: [2], data: [true, false]}
      - {dtype: float32, shape: [2, 2]}
      - {dtype: float32, shape: [2, 2]}
  - name: selection_over_five_axes
    inputs:
      - {dtype: bool, shape: [3]}
      - {dtype: float32, shape: [2, 2, 1, 2, 3]}
      - {dtype: float32, shape: [2, 2, 1, 2, 3]}
