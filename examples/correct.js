// Correct: a breadth-first search that keeps, for each cell, the best key state seen there.
const [, width, ...rows] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const cells = rows.join(""), w = Number(width);
const best = new Int8Array(cells.length).fill(-1);
const queue = [[cells.indexOf("S"), 0, 0]];
let answer = -1;
for (const [at, key, steps] of queue) {
  if (cells[at] === "E") {
    answer = steps;
    break;
  }
  for (const next of [at + 1, at + w, at - 1, at - w]) {
    const held = cells[next] === "K" ? 1 : key;
    if (cells[next] === "W" || (cells[next] === "D" && !key) || best[next] >= held) continue;
    best[next] = held;
    queue.push([next, held, steps + 1]);
  }
}
console.log(answer);
