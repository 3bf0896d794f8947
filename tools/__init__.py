"""Programs that write parts of the built-in suites."""
