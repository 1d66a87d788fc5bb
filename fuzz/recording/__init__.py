"""Keeps the record of a search, and writes it up as a Run."""
