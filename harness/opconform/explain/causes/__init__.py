"""The cause of a failure.

A `hypothesis` is a fault that the reference can act out: a misreading that the operator declares, or another rounding
(`arithmetics`). A `theory` combines hypotheses and `regions`. An `observation` tests theories on one case, and the
`diagnosis` weighs all observations, and adds the `conditions` under which the fault shows. Where no theory fits,
one of the `behaviours` may.
"""
