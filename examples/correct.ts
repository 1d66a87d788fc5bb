// Correct: a breadth-first search, one level at a time, over states numbered 2 * cell + (key held).
import { createInterface } from "readline";

function fewestSteps(rows: string[]): number {
  const cells = rows.join(""), width = rows[0].length;
  let level = [2 * cells.indexOf("S")];
  const seen = new Set<number>(level);
  for (let steps = 1; level.length > 0; steps++) {
    const following: number[] = [];
    for (const state of level) {
      const at = state >> 1, hasKey = state % 2 === 1;
      for (const next of [at + 1, at + width, at - 1, at - width]) {
        if (cells[next] === "E") return steps;
        if (cells[next] === "W" || (cells[next] === "D" && !hasKey)) continue;
        const reached = 2 * next + (hasKey || cells[next] === "K" ? 1 : 0);
        if (!seen.has(reached)) following.push(reached);
        seen.add(reached);
      }
    }
    level = following;
  }
  return -1;
}

const lines: string[] = [];
createInterface({ input: process.stdin })
  .on("line", (line: string) => lines.push(line))
  .on("close", () => console.log(fewestSteps(lines.slice(1))));
