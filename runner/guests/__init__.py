"""Code that runs inside, or is linked into, a user's program. It imports nothing of mazefuzz."""
