format: 2
deviations:
  - name: lstm_has_only_tanh
    when: {op: lstm, activation: "!= tanh"}
    output: {arithmetic: linear_cell_gate, of: [output, new_hidden, new_cell]}
    reason: >
      Another activation is not refused. The cell gate then gets none at all, and the cell state still goes through tanh.
    versions: 0.dev20261023182759
  - name: svdf_needs_a_bias
    when: {op: svdf, bias: none}
    status: crash
    symptom: SIGSEGV
    reason: The bias is optional, but the kernel follows its pointer all the same.
    versions: 0.dev20261023182759
  - name: svdf_state_wraps
    when: {op: svdf, state_dtype: int8, state_zero_point: "!= 0"}
    output: {arithmetic: state_offset_after_clamp, of: [output, new_state]}
    reason: The newest entry of an int8 state is clamped before its zero point is added, so the sum wraps.
    versions: 0.dev20261023182759
  - name: int16_gate_sum_wraps
    when: {op: lstm, dtype: int16}
    output: {arithmetic: gate_sum_in_32_bits, of: [output, new_hidden, new_cell]}
    reason: >
      A rescaled product is cast to int32 before it is saturated, and from a multiplier of 2^14 the shift's count is
      negative. Only layers whose gates are far into saturation meet this.
    versions: 0.dev20261023182759
