"""The condition under which a fault shows, such as "stride > 1 and height ≥ 129".

`facts` are what a condition may speak of, and a `Test` compares one of them. `search` finds the tests that best tell
the failing `outcomes` from the passing ones, `support` weighs each, and `condition` says what they prove.
"""
