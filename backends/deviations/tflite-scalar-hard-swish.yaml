# The float hard_swish that Micro and the reference kernels share.
format: 2
deviations:
  - name: hard_swish_overflows
    when: {op: hard_swish, dtype: float32, greatest_input: ">= 5.67e37"}
    output: {elements: {input: ">= 5.67e37"}, values: inf}
    reason: The input is multiplied by up to 6 before it is divided by 6, so a large finite one gives infinity.
    versions: tflite-micro 0.dev20261023182759, ai-edge-litert 2.4.1, tensorflow 2.22.0
