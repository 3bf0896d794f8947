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
