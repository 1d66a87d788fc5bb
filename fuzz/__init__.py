"""Where mazes come from, and the search that runs, judges and shrinks them."""
