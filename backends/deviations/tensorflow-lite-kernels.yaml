# Faults of the interpreter inside TensorFlow that LiteRT does not have.
format: 2
include: ["*/tensorflow-lite-kernels.yaml"]
deviations:
  - name: sum_scale_overflows
    when:
      - {op: [add, sub], dtype: [int8, uint8], output_scale: ">= 2^108"}
      - {op: [add, sub], dtype: int16, output_scale: ">= 2^113"}
    status: crash
    symptom: SIGABRT
    reason: >
      The output's scale times 2^20, or 2^15 for int16, overflows float32. The multiplier is then 0, and a check aborts
      the process.
    versions: tensorflow 2.22.0
