"""Problems, mazes and outcomes, and how they are read and written."""
