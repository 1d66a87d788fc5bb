"""The habit `four-quarters`: an open room round the start, whose corners lead to four mazes with no loops."""

from mazefuzz.maze.tiles import FLOOR, START, WALL

_IS_OPEN = bytes(tile != WALL for tile in range(256))
_LOOPS_IN_THE_ROOM = 4


def room_and_walls(height: int, width: int) -> tuple[list[int], list[int]]:
    """The nine cells of the room in reading order, and those of the cross that parts the quarters."""
    row, column = height // 2, width // 2
    room = [(row + down) * width + column + across for down in (-1, 0, 1) for across in (-1, 0, 1)]
    cross = [*range(row * width, (row + 1) * width), *range(column, height * width, width)]
    return room, [cell for cell in cross if cell not in room]


def has_four_quarters(height: int, width: int, tiles: bytes, reached: int) -> bool:
    """For a maze with an outer wall, in which a walk can reach `reached` cells."""
    if min(height, width) < 5:
        return False
    room, walls = room_and_walls(height, width)
    if [tiles[cell] for cell in room] != [FLOOR] * 4 + [START] + [FLOOR] * 4 or any(
        tiles[cell] for cell in walls
    ):
        return False
    cells = int.from_bytes(tiles.translate(_IS_OPEN))
    joins = (cells & cells >> 8).bit_count() + (cells & cells >> 8 * width).bit_count()
    return cells.bit_count() == reached and joins == reached - 1 + _LOOPS_IN_THE_ROOM
