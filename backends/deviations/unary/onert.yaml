format: 2
deviations:
  - name: dequantize_takes_the_first_scale
    when: {op: dequantize, per_channel: true}
    output: {arithmetic: first_scale_for_all}
    reason: An input with scales along an axis is not refused, and all of it is read with the first.
    versions: 0.1.0
