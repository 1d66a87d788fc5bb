"""A Result, rendered."""
