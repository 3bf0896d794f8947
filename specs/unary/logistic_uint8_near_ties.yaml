# Scales at which a result lies within float32's error of a tie. After: a table that is filled in float64.
op: logistic
matrix: {dtype: uint8, shape: [[256]], values: sweep, scale: [0.0107727, 0.0163794], zero_point: 128}
