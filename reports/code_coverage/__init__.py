"""What a run with --coverage reports of the user's sources."""
