"""Reads the text of a layout or of a constraint."""
