op: equal
cases:
  - name: shows
    inputs:
      - {dtype: int64, shape: [2], data: [274877906944, 7]}
      - {dtype: int64, shape: [2], data: [0, 7]}
  - name: clean
    inputs:
      - {dtype: int64, shape: [2], data: [38, 7]}
      - {dtype: int64, shape: [2], data: [0, 7]}
