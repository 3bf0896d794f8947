op: cast
cases:
  - name: shows
    inputs:
      - {dtype: bfloat16, shape: [2], data: [1, 4.70197740328915e-38]}
    output: {dtype: float32}
  - name: clean
    inputs:
      - {dtype: bfloat16, shape: [2], data: [1, 4.81482486096809e-35]}
    output: {dtype: float32}
