"""Small edits of a source, and a way to build many of them into one program."""
