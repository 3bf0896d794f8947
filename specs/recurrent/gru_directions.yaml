# Each direction, over one step and many. After: gates in another order, a state that is not carried, and outputs of a
# backward pass in the wrong order.
op: [gru, directional_lstm]
matrix:
  shape: [[1, 1, 1], [3, 2, 5], [12, 1, 17]]
  units: [1, 4, 17]
  direction: [forward, reverse, bidirectional]
