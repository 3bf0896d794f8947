"""Finding backends and running them in processes of their own."""
