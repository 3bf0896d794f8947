format: 1
include: [tflite-kernels.yaml, tflite-fixed-point-softmax.yaml]
deviations:
  - name: int32_add_ignores_activation
    when: {op: add, dtype: int32, activation: "!= none"}
    reason: The int32 kernel clamps to the ends of int32, whatever the fused activation.
    versions: 0.dev20261023182759
