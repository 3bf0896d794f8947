# Outputs worked out from the definition. After: flags that are exchanged, and a zero point that is taken off wrongly.
op: cumsum
cases:
  - name: down_each_column
    attrs: {axis: 0}
    inputs: [{dtype: float32, shape: [3, 2], data: [[1, 10], [2, 20], [4, -40]]}]
    output: {data: [[1, 10], [3, 30], [7, -10]]}
  - name: exclusive
    attrs: {exclusive: true}
    inputs: [{dtype: float32, shape: [3], data: [1, 2, 4]}]
    output: {data: [0, 1, 3]}
  - name: reverse
    attrs: {reverse: true}
    inputs: [{dtype: float32, shape: [3], data: [1, 2, 4]}]
    output: {data: [7, 6, 4]}
  - name: exclusive_and_reverse
    attrs: {exclusive: true, reverse: true}
    inputs: [{dtype: int32, shape: [3], data: [1, 2, 4]}]
    output: {data: [6, 4, 0]}
  - name: int32_wraps
    inputs: [{dtype: int32, shape: [3], data: [2147483647, 1, -1]}]
    output: {data: [2147483647, -2147483648, 2147483647]}
  - name: between_quantizations  # less 10, the sums are 1, 5 and -5 halves; in quarters, 2, 10 and -10
    inputs: [{dtype: int8, shape: [3], data: [11, 14, 0], scale: 0.5, zero_point: 10}]
    output: {data: [-3, 5, -15], scale: 0.25, zero_point: -5}
  - name: saturates_and_comes_back  # 100, 200 and 80
    inputs: [{dtype: int8, shape: [3], data: [100, 100, -120], scale: 1}]
    output: {data: [100, 127, 80]}
  - name: last_of_four_axes
    attrs: {axis: -1}
    inputs: [{dtype: float32, shape: [1, 1, 2, 3], data: [1, 2, 3, 10, 20, 30]}]
    output: {shape: [1, 1, 2, 3], data: [1, 3, 6, 10, 30, 60]}
