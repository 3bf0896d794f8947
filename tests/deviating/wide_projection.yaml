op: lstm
matrix: {shape: [1, 2, 3], units: 2, projection: weights, projected: 40}
