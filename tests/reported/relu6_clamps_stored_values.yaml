op: relu6
cases:
  - name: shows
    inputs:
      - {dtype: int8, shape: [4], data: [-20, 3, 40, 100], scale: 0.1}
    output: {scale: 0.1}
  - name: clean
    inputs:
      - {dtype: int8, shape: [4], data: [-20, 3, 40, 100], scale: 1}
    output: {scale: 1}
