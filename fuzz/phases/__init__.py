"""The sources of mazes that share a search's budget."""
