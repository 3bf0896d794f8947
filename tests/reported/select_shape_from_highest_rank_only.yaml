op: select
cases:
  - name: shows
    inputs:
      - {dtype: bool, shape: [3, 1], data: [true, false, true]}
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2]}
  - name: clean
    inputs:
      - {dtype: bool, shape: [3, 1], data: [true, false, true]}
      - {dtype: float32, shape: [1, 2]}
      - {dtype: float32, shape: [2]}
