op: logistic
cases:
  - name: shows
    inputs:
      - {dtype: float16, shape: [3], data: [-8, 0, 8]}
  - name: clean
    inputs:
      - {dtype: float16, shape: [3], data: [1, 0, 8]}
