# Faults of the interpreter around a delegate.
format: 2
deviations:
  - name: undelegated_add_aborts
    when:
      - {op: [add, sub], dtype: [int8, uint8], multiplier: ">= 2^19"}
      - {op: [add, sub], dtype: int16, multiplier: ">= 2^14"}
    status: crash
    symptom: SIGABRT
    reason: >
      The delegate leaves the node to LiteRT's own kernel, which aborts while it prepares, because the multiplier of
      the sum is not below 1.
    versions: ai-edge-litert 2.4.1
