"""Making and changing mazes for any problem."""
