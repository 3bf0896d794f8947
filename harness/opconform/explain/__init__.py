"""Why a case fails: its cause, its smallest form, and ways to reproduce it."""
