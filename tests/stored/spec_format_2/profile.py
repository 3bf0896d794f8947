"""A profile that changes nothing."""

PROFILES = {"mine": lambda case, arithmetic: arithmetic}
