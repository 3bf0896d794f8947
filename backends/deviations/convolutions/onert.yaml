format: 2
deviations:
  - name: dynamic_range_ignores_per_channel_scales
    when: {op: fully_connected, dtype: float32, per_channel: true}
    output: {arithmetic: first_weight_scale_for_all}
    reason: The dynamic-range kernel reads one scale of the weights, and does not refuse a model that has several.
    versions: 0.1.0
  - name: dynamic_range_exits_on_relu_n1_to_1
    when: {op: fully_connected, dtype: float32, weights_dtype: int8, activation: relu_n1_to_1}
    status: crash
    symptom: exited with status 1
    reason: The dynamic-range kernel lacks this activation, and ends the process when it comes to apply it.
    versions: 0.1.0
  - name: dynamic_range_batches_corrupt_the_heap
    when: {op: [conv, depthwise_conv], dtype: float32, weights_dtype: int8, batch: "> 1"}
    status: crash
    symptom: [SIGSEGV, SIGABRT, SIGBUS]
    corrupts_memory: true
    reason: With several batch items it crashes at random, also in later cases. The cause is not known.
    versions: 0.1.0
