"""Independent judges. They read a maze as text, and share no move logic with the solvers."""
