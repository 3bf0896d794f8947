op: logistic
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [8], data: [-100, 0, 0, 0, 0, 0, 0, 0]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [7], data: [-100, 0, 0, 0, 0, 0, 0]}
