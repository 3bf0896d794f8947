# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: sub
cases:
  # The differences are 3, -0.5, 7 and 3.5, clamped to 0..6.
  - name: broadcast_and_relu6
    attrs: {activation: relu6}
    inputs:
      - {dtype: float32, shape: [2, 1], data: [1, 5]}
      - {dtype: float32, shape: [2], data: [-2, 1.5]}
    output: {dtype: float32, shape: [2, 2], data: [[3, 0], [6, 3.5]]}
  # a is 0.5 · (2, -4, 120) and b is 0.25 · (8, 2, -120).
  # The differences -1, -2.5 and 90 are -4, -10 and 360 steps above 10; the last saturates.
  - name: unequal_scales
    inputs:
      - {dtype: int8, shape: [3], data: [3, -3, 121], scale: 0.5, zero_point: 1}
      - {dtype: int8, shape: [3], data: [6, 0, -122], scale: 0.25, zero_point: -2}
    output: {dtype: int8, shape: [3], data: [6, 0, 127], scale: 0.25, zero_point: 10}
  # The differences 1, -1, 5 and -5 are 0.5, -0.5, 2.5 and -2.5 steps; ties go away from zero.
  - name: ties
    follow_profile: true
    inputs:
      - {dtype: int8, shape: [4], data: [3, -3, 4, -4], scale: 1}
      - {dtype: int8, shape: [4], data: [2, -2, -1, 1], scale: 1}
    output: {dtype: int8, shape: [4], data: [1, -1, 3, -3], scale: 2}
