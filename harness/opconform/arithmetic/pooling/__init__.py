"""Ways to reduce many values to one: averages, maxima and means."""
