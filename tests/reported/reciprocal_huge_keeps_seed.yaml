# The default tolerance lets the reported error of up to 90,000 ULP pass, so both cases state their own.
op: reciprocal
cases:
  - name: shows
    tolerance: {ulp: 4}
    inputs:
      - {dtype: float32, shape: [3], data: [3, 7.0e+35, -1.1e+36]}
  - name: clean
    tolerance: {ulp: 4}
    inputs:
      - {dtype: float32, shape: [3], data: [3, 7.0e+30, -1.1e+31]}
