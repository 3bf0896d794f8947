format: 2
deviations:
  - name: add_n_counts_a_stored_zero
    when: {op: add_n, dtype: int8, zero_point: "!= 0"}
    output: {arithmetic: sum_from_a_stored_zero}
    reason: The sum starts from a stored 0, not from the zero point, so the zero point is subtracted once too often.
    versions: &seen 0.dev20261023182759
  - name: int16_greater_is_not_prepared
    output_varies: true
    when: {op: greater, dtype: int16}
    output: {elements: {index: ">= 0"}}
    reason: The int16 kernel rescales by offsets and multipliers that are set only for int8, and so reads unset memory.
    versions: *seen
  - name: add_n_multiplier_of_one_or_more
    when: {op: add_n, dtype: int8, multiplier: ">= 2^19"}
    status: crash
    symptom: SIGABRT
    reason: The multiplier of the sum must be below 1, and a check aborts the process as the node is prepared.
    versions: *seen
  - name: square_left_shift_wraps
    when: {op: squared_difference, dtype: [int8, int16], unclamped: ">= 2^30"}
    output: {arithmetic: wrapped_left_shift}
    reason: A multiplier of 1 or more starts with a left shift of the square in 32 bits, which wraps.
    versions: *seen
