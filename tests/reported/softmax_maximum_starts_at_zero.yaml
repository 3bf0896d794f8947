op: softmax
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [1, 3], data: [-500, -501, -499]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [1, 3], data: [500, 501, 499]}
