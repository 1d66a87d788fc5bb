// Calls a user's function with the arguments on each line of input, and prints the result. Both are JSON.
// Under a supervisor's control it is a warm server, which imports the function once.
"use strict";
const { readFileSync, writeSync } = require("fs");
const { pathToFileURL } = require("url");
const { inspect } = require("util");
const { Control, READY, REACHED_END, NEEDS_RESTART } = require("./node_control.cjs");

/** A CommonJS module's exports are its `default`, unless Node.js could tell their names from the source. */
async function load(file, name) {
  const module = await import(pathToFileURL(file));
  const parts = name.split("."), last = parts.pop();
  for (const root of [module, module.default]) {
    const owner = parts.reduce((object, part) => object?.[part], root);
    if (typeof owner?.[last] === "function") return owner[last].bind(owner);
  }
  if (typeof module.default === "function" && module.default.name === name) return module.default;
  throw new Error(`it exports no function named '${name}'`);
}

function toJson(_, value) {
  if (typeof value === "bigint") return Number(value);
  const isCollection = typeof value === "object" && value?.[Symbol.iterator];
  return isCollection ? Array.from(value) : value ?? null;
}

function print(text) {
  let rest = Buffer.from(text);
  while (rest.length) rest = rest.subarray(writeSync(1, rest));
}

async function answerCalls(solve, calls) {
  for (const line of calls.split("\n").filter(Boolean)) {
    print(`${JSON.stringify(await solve(...JSON.parse(line)), toJson)}\n`);
  }
}

/** Returns the exit status. */
async function statusOf(work) {
  try {
    await work;
    return 0;
  } catch (error) {
    writeSync(2, `${inspect(error)}\n`);
    return 1;
  }
}

async function serve(solve, control) {
  control.reply(READY);
  for (let left = Number(process.env.MAZEFUZZ_CASES_PER_SERVER) - 1; ; left--) {
    const status = await statusOf(answerCalls(solve, readFileSync(control.inputPath, "utf8")));
    control.endWith(left ? REACHED_END : NEEDS_RESTART, status);
  }
}

async function main() {
  const [mode, file, name] = process.argv.slice(2);
  // Whatever the function prints is debugging, not its answer.
  process.stderr._handle?.setBlocking(true);
  Object.defineProperty(process, "stdout", { value: process.stderr });
  const calls = mode === "fresh" && readFileSync(0, "utf8");
  const solve = await load(file, name).catch((error) => {
    writeSync(2, `${String(error).split("\n")[0]}\n`);
    process.exit(1);
  });
  if (mode === "fresh") process.exit(await statusOf(answerCalls(solve, calls)));
  await serve(solve, new Control(process.env.MAZEFUZZ_CONTROL));
}

main();
