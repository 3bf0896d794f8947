op: svdf
cases:
  - name: svdf_without_bias
    inputs:
      - {dtype: int8, shape: [1, 1], scale: 1, data: [2]}
      - {dtype: int8, shape: [1, 1], scale: 1, data: [3]}
      - {dtype: int16, shape: [1, 1], scale: 1, data: [4]}
      - null
      - {dtype: int16, shape: [1, 1], scale: 1, data: [0]}
    outputs: [{scale: 1, data: [24]}, {data: [6]}]
  - name: svdf_below_relu
    attrs: {activation: relu}
    inputs:
      - {dtype: int8, shape: [1, 1], scale: 1, data: [-2]}
      - {dtype: int8, shape: [1, 1], scale: 1, data: [3]}
      - {dtype: int16, shape: [1, 1], scale: 1, data: [4]}
      - {dtype: int32, shape: [1], data: [1]}
      - {dtype: int16, shape: [1, 1], scale: 1, data: [0]}
    outputs: [{scale: 1, data: [0]}, {data: [-6]}]
  - name: svdf_full_int8_state
    inputs:
      - {dtype: int8, shape: [1, 1], scale: 1, data: [60]}
      - {dtype: int8, shape: [1, 1], scale: 1, data: [2]}
      - {dtype: int8, shape: [1, 1], scale: 1, data: [1]}
      - {dtype: int32, shape: [1], data: [0]}
      - {dtype: int8, shape: [1, 1], scale: 1, zero_point: 20, data: [0]}
    outputs: [{scale: 1, data: [107]}, {data: [127]}]
  - name: svdf_wide_sum
    attrs: {activation: relu}
    inputs:
      - {dtype: int8, shape: [1, 1], scale: 1, data: [127]}
      - {dtype: int8, shape: [1, 1], scale: 4, data: [127]}
      - {dtype: int16, shape: [1, 3], scale: 1, data: [30000, 30000, 30000]}
      - {dtype: int32, shape: [1], data: [0]}
      - {dtype: int16, shape: [1, 3], scale: 1, data: [0, 30000, 30000]}
    outputs: [{scale: 1e8, zero_point: -128, data: [-100]}, {data: [30000, 30000, 32767]}]
  - name: svdf_tiny_state_scale
    attrs: {activation: relu}
    inputs:
      - {dtype: int8, shape: [1, 1], scale: 1, data: [100]}
      - {dtype: int8, shape: [1, 1], scale: 1, data: [30]}
      - {dtype: int16, shape: [1, 1], scale: 1, data: [1]}
      - {dtype: int32, shape: [1], data: [0]}
      - {dtype: int16, shape: [1, 1], scale: 1e-6, data: [0]}
    outputs: [{scale: 0.001, zero_point: -128, data: [-95]}, {data: [32767]}]
