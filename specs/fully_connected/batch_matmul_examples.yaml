# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: batch_matmul
cases:
  # 1·5 + 2·7 = 19 and 1·6 + 2·8 = 22; 3·5 + 4·7 = 43 and 3·6 + 4·8 = 50.
  - name: one_b_for_two_batches
    inputs:
      - {dtype: float32, shape: [2, 1, 2], data: [1, 2, 3, 4]}
      - {dtype: float32, shape: [2, 2], data: [[5, 6], [7, 8]]}
    output: {data: [[[19, 22]], [[43, 50]]]}
  # The row (1, 2) times the columns (5, 6) and (7, 8).
  - name: both_transposed
    attrs: {transpose_a: true, transpose_b: true}
    inputs:
      - {dtype: float32, shape: [2, 1], data: [1, 2]}
      - {dtype: float32, shape: [2, 2], data: [[5, 6], [7, 8]]}
    output: {data: [[17, 23]]}
  # a is (1, 2) and b is (3, -1), so the product is 1: 8 steps above 5.
  - name: each_operand_has_a_zero_point
    inputs:
      - {dtype: int8, shape: [1, 2], data: [3, 5], scale: 0.5, zero_point: 1}
      - {dtype: int8, shape: [2, 1], data: [2, -14], scale: 0.25, zero_point: -10}
    output: {scale: 0.125, zero_point: 5, data: [13]}
