# One whole exponent for all, which a kernel may compute by multiplying. After: a lost sign, and a clamp in each product.
op: pow
cases:
  - name: cube
    inputs:
      - {dtype: float32, shape: [4], data: [-2, 0.5, 3, 1.0e+13]}
      - {dtype: float32, shape: [], data: [3]}
  - name: large_power
    inputs:
      - {dtype: float32, shape: [4], data: [-2, 1.01, -0.99, 1.4]}
      - {dtype: float32, shape: [1], data: [223]}
