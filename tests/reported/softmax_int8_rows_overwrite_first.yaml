op: softmax
cases:
  - name: shows
    inputs:
      - {dtype: int8, shape: [2, 5], scale: 0.05}
  - name: clean
    inputs:
      - {dtype: int8, shape: [1, 5], scale: 0.05}
