"""Where cases come from. A new source is one file here, and one row in `table.py`."""
