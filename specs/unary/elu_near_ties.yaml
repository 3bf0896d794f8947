# A result within float32's error of a tie. After: an exponential that is not rounded before 1 is taken off.
op: elu
matrix: {dtype: int8, shape: [[256]], values: sweep, scale: 0.000228984, zero_point: 127, output_scale: 0.0002, output_zero_point: 127}
