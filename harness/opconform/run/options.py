"""A rule that the command line and the pytest plugin share."""

# With two values for one of these, a run would seem to have checked both.
TAKE_ONE_VALUE = ("target", "profile", "config", "baseline")


def two_values(flag: str, first: str, second: str) -> str:
    return f"{flag} takes one value, and has {first} and {second}"
