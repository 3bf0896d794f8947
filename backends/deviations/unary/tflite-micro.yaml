format: 2
deviations:
  - name: float_prelu_aborts_above_four_axes
    when: {op: prelu, dtype: float32, rank: "> 4"}
    status: crash
    symptom: SIGABRT
    reason: The float kernel has four nested loops. It accepts more axes when it prepares, and a check aborts as it runs.
    versions: 0.dev20261023182759
  - name: elu_casts_before_clamping
    when: {op: elu, dtype: int8, unclamped: ">= 2147483000"}
    output: {arithmetic: result_cast_to_int32}
    reason: A table's entry is cast to int32 before it is clamped, so one far above the output's range becomes its least.
    versions: 0.dev20261023182759
  - name: dequantize_takes_the_first_scale
    when: {op: dequantize, per_channel: true}
    output: {arithmetic: first_scale_for_all}
    reason: An input with scales along an axis is not refused, and all of it is read with the first.
    versions: 0.dev20261023182759
