# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: add
cases:
  # The sums are -1, 2.5, 3 and 6.5, clamped to 0..6.
  - name: broadcast_and_relu6
    attrs: {activation: relu6}
    inputs:
      - {dtype: float32, shape: [2, 1], data: [1, 5]}
      - {dtype: float32, shape: [2], data: [-2, 1.5]}
    output: {dtype: float32, shape: [2, 2], data: [[0, 2.5], [3, 6]]}
  # a is 0.5 · (2, -4, 120) and b is 0.25 · (8, 2, -120).
  # The sums 3, -1.5 and 30 are 12, -6 and 120 steps above 10; the last saturates.
  - name: unequal_scales
    inputs:
      - {dtype: int8, shape: [3], data: [3, -3, 121], scale: 0.5, zero_point: 1}
      - {dtype: int8, shape: [3], data: [6, 0, -122], scale: 0.25, zero_point: -2}
    output: {dtype: int8, shape: [3], data: [22, 4, 127], scale: 0.25, zero_point: 10}
  # The sums 5, -5, 3 and -3 are 2.5, -2.5, 1.5 and -1.5 steps; ties go away from zero.
  - name: ties
    follow_profile: true
    inputs:
      - {dtype: int8, shape: [4], data: [3, -3, 4, -4], scale: 1}
      - {dtype: int8, shape: [4], data: [2, -2, -1, 1], scale: 1}
    output: {dtype: int8, shape: [4], data: [3, -3, 2, -2], scale: 2}
