# The top of the int16 range. After: a last knot whose position is added up from the segments' widths.
op: exp
matrix: {dtype: int16, shape: [[67]], values: 32700..32767, scale: 0.0001723, output_scale: 0.00944}
