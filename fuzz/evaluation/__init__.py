"""From a case to a Trial: running the solver, asking what is right, and keeping time."""
