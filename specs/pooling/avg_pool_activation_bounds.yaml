# Scales that put an activation's bound between two integers: 1 / 2 is a tie; 6 / 2.4 and 1 / 0.4 are ties in float32
# only. After: bounds that round the wrong way.
op: [avg_pool, max_pool]
cases:
  - name: int8_relu6_at_scale_2.4
    attrs: {kernel: [1, 2], activation: relu6}
    inputs:
      - <<: &int8 {dtype: int8, shape: [1, 1, 12, 1], data: [1, 2, 5, 7, 9, 10, 10, 11, 12, 14, 21, 22], zero_point: 10}
        scale: 2.4
  - name: int8_relu6_at_scale_0.7
    attrs: {kernel: [1, 2], activation: relu6}
    inputs: [{<<: *int8, scale: 0.7}]
  - name: int8_relu_n1_to_1_at_scale_2.0
    attrs: {kernel: [1, 2], activation: relu_n1_to_1}
    inputs: [{<<: *int8, scale: 2.0}]
  - name: int8_relu_n1_to_1_at_scale_0.4
    attrs: {kernel: [1, 2], activation: relu_n1_to_1}
    inputs: [{<<: *int8, scale: 0.4}]
  - name: uint8_relu6_at_scale_2.4
    attrs: {kernel: [1, 2], activation: relu6}
    inputs:
      - <<: &uint8 {dtype: uint8, shape: [1, 1, 12, 1], data: [1, 2, 5, 7, 9, 10, 10, 11, 12, 14, 21, 22], zero_point: 10}
        scale: 2.4
  - name: uint8_relu6_at_scale_0.7
    attrs: {kernel: [1, 2], activation: relu6}
    inputs: [{<<: *uint8, scale: 0.7}]
  - name: uint8_relu_n1_to_1_at_scale_2.0
    attrs: {kernel: [1, 2], activation: relu_n1_to_1}
    inputs: [{<<: *uint8, scale: 2.0}]
  - name: uint8_relu_n1_to_1_at_scale_0.4
    attrs: {kernel: [1, 2], activation: relu_n1_to_1}
    inputs: [{<<: *uint8, scale: 0.4}]
  - name: int16_relu6_at_scale_2.4
    attrs: {kernel: [1, 2], activation: relu6}
    inputs:
      - <<: &int16 {dtype: int16, shape: [1, 1, 12, 1], data: [-9, -8, -5, -3, -1, 0, 0, 1, 2, 4, 11, 12]}
        scale: 2.4
  - name: int16_relu6_at_scale_0.7
    attrs: {kernel: [1, 2], activation: relu6}
    inputs: [{<<: *int16, scale: 0.7}]
  - name: int16_relu_n1_to_1_at_scale_2.0
    attrs: {kernel: [1, 2], activation: relu_n1_to_1}
    inputs: [{<<: *int16, scale: 2.0}]
  - name: int16_relu_n1_to_1_at_scale_0.4
    attrs: {kernel: [1, 2], activation: relu_n1_to_1}
    inputs: [{<<: *int16, scale: 0.4}]
