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
