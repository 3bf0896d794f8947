format: 2
deviations:
  - name: lstm_without_activation_copies_nothing
    when: {op: lstm, activation: none}
    output: {arithmetic: cell_gate_emitted, of: [output, new_hidden, new_cell]}
    reason: >
      No activation is taken as nothing to do, although its result belongs in another buffer. So the output gate
      multiplies what that buffer held before: the cell gate, in place of the cell state.
    versions: ai-edge-litert 2.4.1, tensorflow 2.22.0
  - name: wide_projection_overruns_scratch
    when: {op: lstm, projection_excess: "> 16"}
    status: crash
    symptom: [SIGSEGV, SIGABRT, SIGBUS]
    corrupts_memory: true
    reason: The projection is written to a buffer that is sized for the cell state, with 16 values to spare for each batch item.
    versions: ai-edge-litert 2.4.1, tensorflow 2.22.0
  - name: projection_zero_point_has_the_wrong_sign
    when: {op: lstm, dtype: int8, projection_zero_point: "!= 0"}
    output: {arithmetic: litert_projection, of: [output, new_hidden, new_cell]}
    reason: >
      The projection's input is stored less its zero point, where it should be added. The projection undoes that, but
      the values have been clamped at the wrong ends.
    versions: ai-edge-litert 2.4.1, tensorflow 2.22.0
  - name: peepholes_take_the_projection_width
    when: {op: lstm, dtype: int8, peepholes: true, projection_growth: "!= 0"}
    output: {arithmetic: litert_projection, of: [output, new_hidden, new_cell]}
    output_varies: true
    corrupts_memory: true
    reason: >
      The int8 kernel's peephole loop runs over the hidden state's width, not over the units. Behind a narrower projection
      it skips units, and behind a wider one it reads and writes past its buffers.
    versions: ai-edge-litert 2.4.1, tensorflow 2.22.0
