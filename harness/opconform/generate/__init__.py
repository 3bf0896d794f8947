"""Cases and their values, from a checked spec or at random."""
