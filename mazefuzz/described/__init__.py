"""Makes a Problem from what the user gives in place of a problem file: samples, a layout or a generator."""
