# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: lstm
cases:
  # In the first step the sums of the input, forget, cell and output gates are 0.75, 0.75, 0.75 and 1.875, so the cell
  # state is σ(0.75) · (-1 + tanh 0.75) = -0.2478, and the output is σ(1.875) · tanh(-0.2478) = -0.2106.
  # The second step starts from those.
  - name: two_steps
    inputs:
      - {dtype: float32, shape: [1, 2, 1], data: [1, -1]}  # x
      - {dtype: float32, shape: [1, 1], data: [0.5]}  # input_weights
      - {dtype: float32, shape: [1, 1], data: [-0.5]}  # forget_weights
      - {dtype: float32, shape: [1, 1], data: [1]}  # cell_weights
      - {dtype: float32, shape: [1, 1], data: [2]}  # output_weights
      - {dtype: float32, shape: [1, 1], data: [0.25]}  # input_recurrent
      - {dtype: float32, shape: [1, 1], data: [0.5]}  # forget_recurrent
      - {dtype: float32, shape: [1, 1], data: [-1]}  # cell_recurrent
      - {dtype: float32, shape: [1, 1], data: [0.75]}  # output_recurrent
      - null  # input_peephole
      - null  # forget_peephole
      - null  # output_peephole
      - {dtype: float32, shape: [1], data: [0.125]}  # input_bias
      - {dtype: float32, shape: [1], data: [1]}  # forget_bias
      - {dtype: float32, shape: [1], data: [0.25]}  # cell_bias
      - {dtype: float32, shape: [1], data: [-0.5]}  # output_bias
      - null  # projection_weights
      - null  # projection_bias
      - {dtype: float32, shape: [1, 1], data: [0.5]}  # hidden
      - {dtype: float32, shape: [1, 1], data: [-1]}  # cell
    outputs: [{data: [-0.21055844, -0.02449333]}, {data: [-0.02449333]}, {data: [-0.39298308]}]
  # The forget gate's sum is 1 + 1 - 4 + 2 = 0, so it is 1/2, and so is what stands in for the input gate. The cell gate
  # is 2 + 2 + 1 = 5. The cell state 4/2 + 5/2 is clipped to 3, which the output gate sees: its sum is 3 - 3 = 0.
  # The projection gives 2 · 3/2 + 0.25.
  - name: coupled_with_peepholes_and_projection
    attrs: {activation: none, cell_clip: 3}
    inputs:
      - {dtype: float32, shape: [1, 1, 1], data: [1]}  # x
      - null  # input_weights
      - {dtype: float32, shape: [1, 1], data: [1]}  # forget_weights
      - {dtype: float32, shape: [1, 1], data: [2]}  # cell_weights
      - {dtype: float32, shape: [1, 1], data: [0]}  # output_weights
      - null  # input_recurrent
      - {dtype: float32, shape: [1, 1], data: [2]}  # forget_recurrent
      - {dtype: float32, shape: [1, 1], data: [4]}  # cell_recurrent
      - {dtype: float32, shape: [1, 1], data: [0]}  # output_recurrent
      - null  # input_peephole
      - {dtype: float32, shape: [1], data: [-1]}  # forget_peephole
      - {dtype: float32, shape: [1], data: [1]}  # output_peephole
      - null  # input_bias
      - {dtype: float32, shape: [1], data: [2]}  # forget_bias
      - {dtype: float32, shape: [1], data: [1]}  # cell_bias
      - {dtype: float32, shape: [1], data: [-3]}  # output_bias
      - {dtype: float32, shape: [1, 1], data: [2]}  # projection_weights
      - {dtype: float32, shape: [1], data: [0.25]}  # projection_bias
      - {dtype: float32, shape: [1, 1], data: [0.5]}  # hidden
      - {dtype: float32, shape: [1, 1], data: [4]}  # cell
    outputs: [{data: [3.25]}, {data: [3.25]}, {data: [3]}]
  # The cell gate's sums 9 and 1 are normalized to 1 and -1, and become 3 + 1 and -2 + 5. The other gates are 1/2.
  - name: normalized_before_the_bias
    attrs: {activation: relu}
    inputs:
      - {dtype: float32, shape: [1, 1, 1], data: [1]}  # x
      - {dtype: float32, shape: [2, 1], data: [0, 0]}  # input_weights
      - {dtype: float32, shape: [2, 1], data: [0, 0]}  # forget_weights
      - {dtype: float32, shape: [2, 1], data: [9, 1]}  # cell_weights
      - {dtype: float32, shape: [2, 1], data: [0, 0]}  # output_weights
      - {dtype: float32, shape: [2, 2], data: [0, 0, 0, 0]}  # input_recurrent
      - {dtype: float32, shape: [2, 2], data: [0, 0, 0, 0]}  # forget_recurrent
      - {dtype: float32, shape: [2, 2], data: [0, 0, 0, 0]}  # cell_recurrent
      - {dtype: float32, shape: [2, 2], data: [0, 0, 0, 0]}  # output_recurrent
      - null  # input_peephole
      - null  # forget_peephole
      - null  # output_peephole
      - {dtype: float32, shape: [2], data: [0, 0]}  # input_bias
      - {dtype: float32, shape: [2], data: [0, 0]}  # forget_bias
      - {dtype: float32, shape: [2], data: [1, 5]}  # cell_bias
      - {dtype: float32, shape: [2], data: [0, 0]}  # output_bias
      - null  # projection_weights
      - null  # projection_bias
      - {dtype: float32, shape: [1, 2], data: [1, 1]}  # hidden
      - {dtype: float32, shape: [1, 2], data: [2, 4]}  # cell
      - {dtype: float32, shape: [2], data: [0, 0]}  # input_norm
      - {dtype: float32, shape: [2], data: [0, 0]}  # forget_norm
      - {dtype: float32, shape: [2], data: [3, 2]}  # cell_norm
      - {dtype: float32, shape: [2], data: [0, 0]}  # output_norm
    outputs: [{data: [1.5, 1.75]}, {data: [1.5, 1.75]}, {data: [3, 3.5]}]
  # x is 4 steps above its zero point, and each bias cancels its product: three gates are 1/2, and the cell gate is 0.
  # The two sequences' cell states 2 and -1 are halved. tanh(1) / 2 is 48.7 steps, and tanh(-0.5) / 2 is -29.6.
  - name: time_major_with_zero_points
    attrs: {time_major: true}
    inputs:
      - {dtype: int8, shape: [1, 2, 1], scale: 0.25, zero_point: 3, data: [7, 7]}  # x
      - {dtype: int8, shape: [1, 1], scale: 0.125, data: [2]}  # input_weights
      - {dtype: int8, shape: [1, 1], scale: 0.125, data: [3]}  # forget_weights
      - {dtype: int8, shape: [1, 1], scale: 0.125, data: [1]}  # cell_weights
      - {dtype: int8, shape: [1, 1], scale: 0.125, data: [-1]}  # output_weights
      - {dtype: int8, shape: [1, 1], scale: 0.125, data: [0]}  # input_recurrent
      - {dtype: int8, shape: [1, 1], scale: 0.125, data: [0]}  # forget_recurrent
      - {dtype: int8, shape: [1, 1], scale: 0.125, data: [0]}  # cell_recurrent
      - {dtype: int8, shape: [1, 1], scale: 0.125, data: [0]}  # output_recurrent
      - null  # input_peephole
      - null  # forget_peephole
      - null  # output_peephole
      - {dtype: int32, shape: [1], data: [-8]}  # input_bias
      - {dtype: int32, shape: [1], data: [-12]}  # forget_bias
      - {dtype: int32, shape: [1], data: [-4]}  # cell_bias
      - {dtype: int32, shape: [1], data: [4]}  # output_bias
      - null  # projection_weights
      - null  # projection_bias
      - {dtype: int8, shape: [2, 1], scale: 0.0078125, zero_point: -5, data: [9, -9]}  # hidden
      - {dtype: int16, shape: [2, 1], scale: 0.00048828125, data: [4096, -2048]}  # cell
    outputs: [{data: [44, -35]}, {data: [44, -35]}, {data: [2048, -1024]}]
  # Every sum is 0. The cell state 2 is halved and clipped to 0.75, and tanh(0.75) / 2 is 325.2 steps.
  - name: clipped_int16
    attrs: {cell_clip: 0.75}
    inputs:
      - {dtype: int16, shape: [1, 1, 1], scale: 0.25, data: [7]}  # x
      - {dtype: int8, shape: [1, 1], scale: 0.125, data: [0]}  # input_weights
      - {dtype: int8, shape: [1, 1], scale: 0.125, data: [0]}  # forget_weights
      - {dtype: int8, shape: [1, 1], scale: 0.125, data: [0]}  # cell_weights
      - {dtype: int8, shape: [1, 1], scale: 0.125, data: [0]}  # output_weights
      - {dtype: int8, shape: [1, 1], scale: 0.125, data: [2]}  # input_recurrent
      - {dtype: int8, shape: [1, 1], scale: 0.125, data: [3]}  # forget_recurrent
      - {dtype: int8, shape: [1, 1], scale: 0.125, data: [1]}  # cell_recurrent
      - {dtype: int8, shape: [1, 1], scale: 0.125, data: [-1]}  # output_recurrent
      - null  # input_peephole
      - null  # forget_peephole
      - null  # output_peephole
      - {dtype: int64, shape: [1], data: [0]}  # input_bias
      - {dtype: int64, shape: [1], data: [0]}  # forget_bias
      - {dtype: int64, shape: [1], data: [0]}  # cell_bias
      - {dtype: int64, shape: [1], data: [0]}  # output_bias
      - null  # projection_weights
      - null  # projection_bias
      - {dtype: int16, shape: [1, 1], scale: 0.0009765625, data: [0]}  # hidden
      - {dtype: int16, shape: [1, 1], scale: 0.00048828125, data: [4096]}  # cell
    outputs: [{data: [325]}, {data: [325]}, {data: [1536]}]
