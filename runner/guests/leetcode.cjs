// This is loaded before a bare LeetCode function in JavaScript or TypeScript.
const fs = require("fs");
process.stdout.write = process.stderr.write.bind(process.stderr); // What it prints is debugging.

// LeetCode's libraries are loaded on first use. If one is not installed, the error names its package.
const supplied = {
  lodash: ["_"],
  "@datastructures-js/queue": ["Queue"],
  "@datastructures-js/deque": ["Deque"],
  "@datastructures-js/priority-queue": ["PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"],
};
for (const [library, names] of Object.entries(supplied)) {
  for (const name of names) {
    const get = () => (name === "_" ? require(library) : require(library)[name]);
    const set = (value) => Object.defineProperty(globalThis, name, { value, writable: true });
    Object.defineProperty(globalThis, name, { get, set, configurable: true });
  }
}

// Every call is in one process, as on LeetCode. A blank line ends each call's arguments.
globalThis.mazefuzzCall = (solve) => {
  for (const call of fs.readFileSync(0, "utf8").trim().split("\n\n")) {
    const result = solve(call.split("\n"), (text) => (Array.isArray(text) ? text : JSON.parse(text)));
    fs.writeFileSync(1, `${Array.isArray(result) ? JSON.stringify(result) : result}\n`);
  }
};
