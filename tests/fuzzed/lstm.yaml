op: lstm
cases:
  - name: relu_cell
    attrs: {activation: relu}
    inputs:
      - {dtype: float32, shape: [1, 1, 1], data: [1]}  # x
      - {dtype: float32, shape: [1, 1], data: [0]}  # input_weights
      - {dtype: float32, shape: [1, 1], data: [0]}  # forget_weights
      - {dtype: float32, shape: [1, 1], data: [-2]}  # cell_weights
      - {dtype: float32, shape: [1, 1], data: [0]}  # output_weights
      - {dtype: float32, shape: [1, 1], data: [0]}  # input_recurrent
      - {dtype: float32, shape: [1, 1], data: [0]}  # forget_recurrent
      - {dtype: float32, shape: [1, 1], data: [0]}  # cell_recurrent
      - {dtype: float32, shape: [1, 1], data: [0]}  # output_recurrent
      - null  # input_peephole
      - null  # forget_peephole
      - null  # output_peephole
      - {dtype: float32, shape: [1], data: [0]}  # input_bias
      - {dtype: float32, shape: [1], data: [0]}  # forget_bias
      - {dtype: float32, shape: [1], data: [0]}  # cell_bias
      - {dtype: float32, shape: [1], data: [0]}  # output_bias
      - null  # projection_weights
      - null  # projection_bias
      - {dtype: float32, shape: [1, 1], data: [0.5]}  # hidden
      - {dtype: float32, shape: [1, 1], data: [4]}  # cell
    outputs: [{data: [1]}, {data: [1]}, {data: [2]}]
  - name: linear_cell
    attrs: {activation: none}
    inputs:
      - {dtype: float32, shape: [1, 1, 1], data: [1]}  # x
      - {dtype: float32, shape: [1, 1], data: [0]}  # input_weights
      - {dtype: float32, shape: [1, 1], data: [0]}  # forget_weights
      - {dtype: float32, shape: [1, 1], data: [-2]}  # cell_weights
      - {dtype: float32, shape: [1, 1], data: [0]}  # output_weights
      - {dtype: float32, shape: [1, 1], data: [0]}  # input_recurrent
      - {dtype: float32, shape: [1, 1], data: [0]}  # forget_recurrent
      - {dtype: float32, shape: [1, 1], data: [0]}  # cell_recurrent
      - {dtype: float32, shape: [1, 1], data: [0]}  # output_recurrent
      - null  # input_peephole
      - null  # forget_peephole
      - null  # output_peephole
      - {dtype: float32, shape: [1], data: [0]}  # input_bias
      - {dtype: float32, shape: [1], data: [0]}  # forget_bias
      - {dtype: float32, shape: [1], data: [0]}  # cell_bias
      - {dtype: float32, shape: [1], data: [0]}  # output_bias
      - null  # projection_weights
      - null  # projection_bias
      - {dtype: float32, shape: [1, 1], data: [0.5]}  # hidden
      - {dtype: float32, shape: [1, 1], data: [4]}  # cell
    outputs: [{data: [0.5]}, {data: [0.5]}, {data: [1]}]
  - name: lstm_tiny_hidden_scale
    inputs:
      - {dtype: int8, shape: [4, 1, 1], scale: 0.015625}
      - {dtype: int8, shape: [1, 1], scale: 0.015625, data: [0]}
      - {dtype: int8, shape: [1, 1], scale: 0.015625, data: [0]}
      - {dtype: int8, shape: [1, 1], scale: 0.015625, data: [0]}
      - {dtype: int8, shape: [1, 1], scale: 0.015625, data: [0]}
      - {dtype: int8, shape: [1, 1], scale: 0.015625, data: [0]}
      - {dtype: int8, shape: [1, 1], scale: 0.015625, data: [0]}
      - {dtype: int8, shape: [1, 1], scale: 0.015625, data: [0]}
      - {dtype: int8, shape: [1, 1], scale: 0.015625, data: [0]}
      - null
      - null
      - null
      - {dtype: int32, shape: [1], data: [0]}
      - {dtype: int32, shape: [1], data: [0]}
      - {dtype: int32, shape: [1], data: [0]}
      - {dtype: int32, shape: [1], data: [0]}
      - null
      - null
      - {dtype: int8, shape: [4, 1], scale: 1e-12}
      - {dtype: int16, shape: [4, 1], scale: 0.00048828125, data: [1000, 3000, -2000, 5000]}
  - name: hidden_state_too_small_for_a_scale  # the output gate is all but shut, and leaves -3.6e-37
    inputs:
      - {dtype: float32, shape: [1, 2, 1], data: [1.0, 0.0]}
      - {dtype: int8, shape: [2, 1], scale: 0.008, data: [0, 0]}
      - {dtype: int8, shape: [2, 1], scale: 0.008, data: [0, 0]}
      - {dtype: int8, shape: [2, 1], scale: 0.02, data: [0, -4]}
      - {dtype: int8, shape: [2, 1], scale: 0.008, data: [0, 0]}
      - {dtype: int8, shape: [2, 2], scale: 0.008, data: [0, 0, 0, 0]}
      - {dtype: int8, shape: [2, 2], scale: 0.01, data: [0, 0, 0, 0]}
      - {dtype: int8, shape: [2, 2], scale: 0.008, data: [0, 0, 0, 0]}
      - {dtype: int8, shape: [2, 2], scale: 0.008, data: [0, 0, 0, 0]}
      - {dtype: int8, shape: [2], scale: 0.005, data: [0, -31]}
      - {dtype: int8, shape: [2], scale: 0.004, data: [-15, 0]}
      - {dtype: int8, shape: [2], scale: 1.48, data: [127, 127]}
      - {dtype: float32, shape: [2], data: [0.0, 0.14679758]}
      - {dtype: float32, shape: [2], data: [-0.38588068, -0.031658404]}
      - {dtype: float32, shape: [2], data: [0.43931147, -0.4419245]}
      - {dtype: float32, shape: [2], data: [0.15801178, -0.47324026]}
      - null
      - null
      - {dtype: float32, shape: [1, 2], data: [-0.032059036, -0.05699287]}
      - {dtype: float32, shape: [1, 2], data: [-1.8097719, -0.3566388]}
