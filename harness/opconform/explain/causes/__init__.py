"""What a backend computes instead of the right output.

A `hypothesis` is a fault that the reference can act out: a misreading that the operator declares, or another rounding
(`arithmetics`). A `theory` combines hypotheses and `regions`. An `observation` tests theories on one case, and the
`diagnosis` weighs all observations. Where no theory fits, one of the `behaviours` may, or the `wrong_values` may have
something in common.
"""
