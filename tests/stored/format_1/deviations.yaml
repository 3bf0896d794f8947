format: 1
deviations:
  - name: never_met
    when: {op: avg_pool, dtype: int16, overhang: "> 0"}
    reason: No case here has it.
    versions: "1"
