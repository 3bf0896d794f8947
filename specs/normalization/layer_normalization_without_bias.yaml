# After: a bias that is read although there is none.
op: layer_normalization
matrix: {shape: [[3, 17], [2, 384]], bias: false, axis: [-1, 0]}
