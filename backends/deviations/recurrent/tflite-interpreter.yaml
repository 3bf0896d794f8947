format: 2
deviations:
  - name: lstm_without_activation_copies_nothing
    when: {op: lstm, activation: none}
    output: {arithmetic: cell_gate_emitted, of: [output, new_hidden, new_cell]}
    reason: >
      No activation is taken as nothing to do, although its result belongs in another buffer. So the output gate
      multiplies what that buffer held before: the cell gate, in place of the cell state.
    versions: ai-edge-litert 2.4.1, tensorflow 2.22.0
