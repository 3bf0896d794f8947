format: 2
deviations:
  - name: never_met
    when: {op: avg_pool, dtype: int16, overhang: 1..3}
    status: [fail, crash]
    output: {elements: {from_end: 0}, distance: {lsb: 1}}
    symptom: SIGABRT
    reason: No case here has it.
    versions: "1"
