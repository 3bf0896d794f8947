# int16 scales at which a knot of the table lies within float32's error of a tie. After: a step of the formula that is
# done in float64.
op: gelu
matrix:
  dtype: int16
  shape: [[1031]]
  values: sweep
  approximate: [false, true]
  scale: [5.81e-5, 6.52e-5, 6.7e-5]
  multiplier: one
exclude:
  - {approximate: false, scale: [5.81e-5, 6.7e-5]}
  - {approximate: true, scale: 6.52e-5}
