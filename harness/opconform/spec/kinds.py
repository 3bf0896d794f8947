"""The words with which a spec asks for values, scales, zero points and multipliers to be drawn."""

VALUE_KINDS = ("random", "extremes", "ties", "negative", "min", "max", "special", "sweep", "steps", "fine_steps")
SCALE_KINDS = ("random", "power_of_two", "decimal")
ZERO_POINT_KINDS = ("random", "middle", "min", "max")
MULTIPLIER_KINDS = ("fit", "below_one", "near_one", "one", "above_one", "power_of_two", "tiny")
