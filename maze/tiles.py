"""Cell codes that mean the same under every problem, whatever its alphabet."""

WALL = 0
FLOOR = 1
START = 2
EXIT = 3
KEY = 32  # KEY + colour
DOOR = 64  # DOOR + colour
MAX_COLOURS = 26
