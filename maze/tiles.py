"""Cell codes that mean the same under every problem, whatever its alphabet."""

WALL = 0
FLOOR = 1
START = 2
EXIT = 3
OTHER = 4  # OTHER + index: a cell that only a reference knows the meaning of
KEY = 32  # KEY + colour
DOOR = 64  # DOOR + colour
MAX_COLOURS = 26
MAX_OTHERS = KEY - OTHER
