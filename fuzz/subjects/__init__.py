"""The solver under test: what the core needs of one, and how a user names one."""
