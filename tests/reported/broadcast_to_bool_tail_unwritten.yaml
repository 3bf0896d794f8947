op: broadcast_to
cases:
  - name: shows
    inputs:
      - {dtype: bool, shape: [3], data: [true, false, true]}
    output: {shape: [3, 3]}
  - name: clean
    inputs:
      - {dtype: bool, shape: [3], data: [true, false, true]}
    output: {shape: [4, 3]}
