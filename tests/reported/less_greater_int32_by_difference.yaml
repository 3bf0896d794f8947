op: less
cases:
  - name: shows
    inputs:
      - {dtype: int32, shape: [2], data: [2000000000, -1500000000]}
      - {dtype: int32, shape: [2], data: [-500000000, 1500000000]}
  - name: clean
    inputs:
      - {dtype: int32, shape: [2], data: [1000000000, -1000000000]}
      - {dtype: int32, shape: [2], data: [-500000000, 1000000000]}
