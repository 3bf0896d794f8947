op: arg_max
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [3], data: [-4, -2, -9]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [3], data: [-4, 2, -9]}
