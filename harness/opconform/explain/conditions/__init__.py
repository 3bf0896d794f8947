"""The condition under which a fault shows, such as "stride > 1 and height ≥ 129".

`facts` are what a condition may speak of, a `Test` compares one of them, and `search` finds the tests that best tell
failing cases from passing ones.
"""
