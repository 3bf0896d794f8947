op: sub
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [1], data: [1]}
      - {dtype: float32, shape: [3], data: [2, 3, 5]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [3], data: [2, 3, 5]}
      - {dtype: float32, shape: [1], data: [1]}
