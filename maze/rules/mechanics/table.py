"""Every mechanic, in the order in which they are applied to the Board."""

from mazefuzz.maze.rules.mechanic import Mechanic
from mazefuzz.maze.rules.mechanics.border import Border
from mazefuzz.maze.rules.mechanics.corners import Corners
from mazefuzz.maze.rules.mechanics.costs import Costs
from mazefuzz.maze.rules.mechanics.diagonals import Diagonals
from mazefuzz.maze.rules.mechanics.every_cell import EveryCell
from mazefuzz.maze.rules.mechanics.hazard import Hazard
from mazefuzz.maze.rules.mechanics.keys import Keys
from mazefuzz.maze.rules.mechanics.movement import Movement
from mazefuzz.maze.rules.mechanics.portals import Portals
from mazefuzz.maze.rules.mechanics.starts import Starts
from mazefuzz.maze.rules.mechanics.wall_budget import WallBudget

MECHANICS: tuple[type[Mechanic], ...] = (
    Corners,
    Starts,
    Movement,
    Diagonals,
    Costs,
    WallBudget,
    Portals,
    Hazard,
    Border,
    EveryCell,
    Keys,  # It comes last, because it may copy the rules that the others set for its tiles.
)
