op: select
cases:
  - name: shows
    inputs:
      - {dtype: bool, shape: [2, 1], data: [true, false]}
      - {dtype: float32, shape: [2, 4]}
      - {dtype: float32, shape: [2, 4]}
  - name: clean
    inputs:
      - {dtype: bool, shape: [4], data: [true, false, true, true]}
      - {dtype: float32, shape: [2, 4]}
      - {dtype: float32, shape: [2, 4]}
