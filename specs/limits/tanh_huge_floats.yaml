# Finite inputs far beyond saturation, of which each gives an end of the range. After: a range reduction that overflows.
op: tanh
cases:
  - name: positive
    inputs:
      - dtype: float32
        shape: [19]
        data: [1e2, 1e4, 1e6, 1e8, 1e10, 1e12, 1e14, 1e16, 1e18, 1e20, 1e22, 1e25, 1e27, 1e28, 5e29,
               1e32, 1e35, 2e38, 3e38]
    output: {data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
  - name: negative
    inputs:
      - dtype: float32
        shape: [19]
        data: [-2e2, -1e4, -1e6, -1e8, -1e10, -1e12, -1e14, -1e16, -1e18, -1e20, -1e22, -1e25, -1e27, -1e28, -5e29,
               -1e32, -1e35, -2e38, -3e38]
    output: {data: [-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1]}
