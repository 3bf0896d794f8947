format: 2
deviations:
  - name: square_multiplier_of_one_or_more
    when: {op: squared_difference, dtype: int8, multiplier: ">= 2^20"}  # that of the square is then 1 or more
    status: crash
    symptom: SIGABRT
    reason: The multiplier of the square must be below 1, and a check aborts the process as the node is prepared.
    versions: ai-edge-litert 2.4.1
