"""What the search needs to know of a problem's inputs. `fuzz/mazes/` and `fuzz/fields/` each supply it."""
