"""Looks for the cause of a failure on any input. `fuzz/mazes/causes/` adds the mistakes of maze solvers."""
