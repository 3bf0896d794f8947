format: 2
deviations:
  - name: svdf_accumulator_wraps
    when: {op: svdf, dtype: int8, accumulator: ">= 2^31"}
    output: {arithmetic: wrapped_accumulator, of: [output, new_state]}
    reason: Products of int16 time weights and an int16 state are added in 32 bits, which two of them can fill.
    versions: tflite-micro 0.dev20261023182759, ai-edge-litert 2.4.1, tensorflow 2.22.0
  - name: svdf_left_shift_wraps
    when: {op: svdf, dtype: int8, shifted_accumulator: ">= 2^31"}
    output: {arithmetic: wrapped_left_shift, of: [output, new_state]}
    reason: A multiplier from 1 up first shifts a sum to the left, in 32 bits.
    versions: tflite-micro 0.dev20261023182759, ai-edge-litert 2.4.1, tensorflow 2.22.0
  - name: int8_svdf_ignores_activation
    when: {op: svdf, dtype: int8, activation: "!= none"}
    output: {arithmetic: unactivated_svdf}
    reason: The int8 kernel clamps to the ends of int8, whatever the fused activation.
    versions: tflite-micro 0.dev20261023182759, ai-edge-litert 2.4.1, tensorflow 2.22.0
  - name: lstm_left_shift_wraps
    when: {op: lstm, quantized: true, shifted_accumulator: ">= 2^31"}
    output: {arithmetic: wrapped_left_shift, of: [output, new_hidden, new_cell]}
    reason: A multiplier from 1 up first shifts a gate's sum, or the product for the hidden state, to the left in 32 bits.
    versions: tflite-micro 0.dev20261023182759, ai-edge-litert 2.4.1, tensorflow 2.22.0
