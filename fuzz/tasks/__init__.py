"""The parts of a search that any worker can run, and what a worker is made of."""
