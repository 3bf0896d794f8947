op: svdf
cases:
  - name: shows
    inputs:
      - {dtype: int8, shape: [1, 4], scale: 0.05}
      - {dtype: int8, shape: [4, 4], scale: 0.01}
      - {dtype: int8, shape: [4, 4], scale: 0.01}
      - {dtype: int32, shape: [4], data: [10, -20, 30, 0]}
      - {dtype: int8, shape: [1, 16], scale: 0.1}
    outputs: [{scale: 0.2}, {}]
  - name: clean
    inputs:
      - {dtype: int8, shape: [1, 4], scale: 0.05}
      - {dtype: int8, shape: [4, 4], scale: 0.01}
      - {dtype: int16, shape: [4, 4], scale: 0.0001}
      - {dtype: int32, shape: [4], data: [10, -20, 30, 0]}
      - {dtype: int16, shape: [1, 16], scale: 0.001}
    outputs: [{scale: 0.2}, {}]
