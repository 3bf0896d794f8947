op: cast
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [3], data: [1.5, .nan, -2]}
    output: {dtype: float16}
  - name: clean
    inputs:
      - {dtype: float32, shape: [3], data: [1.5, 7, -2]}
    output: {dtype: float16}
