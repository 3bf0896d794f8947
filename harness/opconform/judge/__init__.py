"""What a case should give, and the verdict on what it gave."""
