op: logistic
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [5], data: [-1662.7, 3212.5, 91.4, 0, -0.5]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [5], data: [-1662.7, 88, 30, 0, -0.5]}
