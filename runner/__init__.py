"""Building and running other people's code, under limits, in processes of its own."""
