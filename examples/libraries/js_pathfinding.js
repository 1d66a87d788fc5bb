// Adapters for npm's `pathfinding`.
const PF = require("pathfinding");
const { Always, IfAtMostOneObstacle, OnlyWhenNoObstacles } = PF.DiagonalMovement;

const adapter = (Finder, options) => (rows) => {
  const grid = new PF.Grid(rows.map((row) => [...row].map((cell) => Number(cell === "#"))));
  const [start, end] = [..."SE"].map((mark) => rows.join("").indexOf(mark));
  const place = (cell) => [cell % grid.width, Math.floor(cell / grid.width)];
  return new Finder(options).findPath(...place(start), ...place(end), grid).map(([x, y]) => [y, x]);
};

exports.aStar = adapter(PF.AStarFinder, { diagonalMovement: OnlyWhenNoObstacles });
exports.biAStar = adapter(PF.BiAStarFinder, { diagonalMovement: OnlyWhenNoObstacles });
exports.dijkstra = adapter(PF.DijkstraFinder, { diagonalMovement: OnlyWhenNoObstacles });
exports.jumpPoint = adapter(PF.JumpPointFinder, { diagonalMovement: IfAtMostOneObstacle });
exports.jumpPointOctile = adapter(PF.JumpPointFinder, { diagonalMovement: Always, heuristic: PF.Heuristic.octile });
