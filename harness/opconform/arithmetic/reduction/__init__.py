"""Steps of the operators that work along axes: sums, extremes and normalizations."""
