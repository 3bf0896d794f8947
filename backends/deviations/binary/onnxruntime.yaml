format: 2
deviations:
  - name: integer_power_casts_from_float64
    when: {op: pow, power_overflows: true}
    output: {arithmetic: power_cast_from_float64}
    reason: The power is taken in float64 and cast to int32, so on x86 one that does not fit becomes -2^31.
    versions: "1.32.0"
