// An adapter for npm's `easystarjs`, as an ES module. A function may return a promise.
import EasyStar from "easystarjs";

export function route(rows) {
  const finder = new EasyStar.js(), width = rows[0].length;
  finder.setGrid(rows.map((row) => [...row].map((cell) => Number(cell === "#"))));
  finder.setAcceptableTiles([0]);
  finder.enableDiagonals();
  finder.disableCornerCutting();
  finder.enableSync();
  const ends = [..."SE"].map((mark) => rows.join("").indexOf(mark)).flatMap((at) => [at % width, Math.floor(at / width)]);
  return new Promise((resolve) => {
    finder.findPath(...ends, (path) => resolve((path ?? []).map(({ x, y }) => [y, x])));
    finder.calculate();
  });
}
