# One small change to a valid case each. Written by `python -m tools.invalid`.
op: matmul_integer
cases:
  - name: a_longer
    inputs:
      - {dtype: int8, shape: [2, 3, 3]}
      - {dtype: uint8, shape: [2, 23], constant: true}
      - {dtype: int8, shape: []}
      - {dtype: uint8, shape: [], constant: true}
    output: reject
  - name: a_without_axes
    inputs:
      - {dtype: int8, shape: []}
      - {dtype: uint8, shape: [2, 23], constant: true}
      - {dtype: int8, shape: []}
      - {dtype: uint8, shape: [], constant: true}
    output: reject
  - name: b_longer
    inputs:
      - {dtype: int8, shape: [2, 3, 2]}
      - {dtype: uint8, shape: [3, 23], constant: true}
      - {dtype: int8, shape: []}
      - {dtype: uint8, shape: [], constant: true}
    output: reject
  - name: b_with_an_axis_less
    inputs:
      - {dtype: int8, shape: [2, 3, 2]}
      - {dtype: uint8, shape: [23], constant: true}
      - {dtype: int8, shape: []}
      - {dtype: uint8, shape: [], constant: true}
    output: reject
  - name: a_zero_with_an_axis_more
    inputs:
      - {dtype: int8, shape: [2, 3, 2]}
      - {dtype: uint8, shape: [2, 23], constant: true}
      - {dtype: int8, shape: [2]}
      - {dtype: uint8, shape: [], constant: true}
    output: reject
  - name: b_zero_with_an_axis_more
    inputs:
      - {dtype: int8, shape: [2, 3, 2]}
      - {dtype: uint8, shape: [2, 23], constant: true}
      - {dtype: int8, shape: []}
      - {dtype: uint8, shape: [2], constant: true}
    output: reject
  - name: b_with_an_axis_more
    inputs:
      - {dtype: int8, shape: [8, 2, 2]}
      - {dtype: uint8, shape: [2, 2, 2], constant: true}
      - {dtype: int8, shape: []}
      - {dtype: uint8, shape: [], constant: true}
    output: reject
  - name: a_shorter
    inputs:
      - {dtype: int8, shape: [4, 2]}
      - {dtype: uint8, shape: [3, 4], constant: true}
      - {dtype: int8, shape: []}
      - {dtype: uint8, shape: [], constant: true}
    output: reject
  - name: b_shorter
    inputs:
      - {dtype: int8, shape: [4, 3]}
      - {dtype: uint8, shape: [2, 4], constant: true}
      - {dtype: int8, shape: []}
      - {dtype: uint8, shape: [], constant: true}
    output: reject
  - name: b_longer_2
    inputs:
      - {dtype: int8, shape: [2, 3, 3, 8]}
      - {dtype: uint8, shape: [8, 2], constant: true}
      - {dtype: int8, shape: []}
      - {dtype: uint8, shape: [1], constant: true}
    output: reject
  - name: b_zero_longer
    inputs:
      - {dtype: int8, shape: [2, 3, 3, 8]}
      - {dtype: uint8, shape: [8, 1], constant: true}
      - {dtype: int8, shape: []}
      - {dtype: uint8, shape: [2], constant: true}
    output: reject
  - name: b_shorter_2
    inputs:
      - {dtype: uint8, shape: [2, 2]}
      - {dtype: int8, shape: [2, 3], constant: true}
      - {dtype: uint8, shape: []}
      - {dtype: int8, shape: [4], constant: true}
    output: reject
  - name: b_zero_shorter
    inputs:
      - {dtype: uint8, shape: [2, 2]}
      - {dtype: int8, shape: [2, 4], constant: true}
      - {dtype: uint8, shape: []}
      - {dtype: int8, shape: [3], constant: true}
    output: reject
