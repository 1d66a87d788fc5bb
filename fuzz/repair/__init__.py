"""Looks for a small edit of the solver that makes it pass."""
