"""The inputs of any layout, for a problem that has no maze rules."""
