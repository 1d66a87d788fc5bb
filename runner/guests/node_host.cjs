// A warm Node.js: runs a script again and again, each time with fresh modules, globals and standard input.
// A case ends when the event loop is empty, as a process would. An uncaught error ends the server.
"use strict";
const fs = require("fs");
const Module = require("module");
const { pathToFileURL } = require("url");

const CASES_PER_LIFE = 20000;
const { readSync, writeSync } = fs;
const { defineProperty, getOwnPropertyDescriptor, getPrototypeOf, is } = Object;
const { ownKeys, deleteProperty } = Reflect;
const realExit = process.exit;
const requests = fs.openSync(`${process.env.MAZEFUZZ_CONTROL}/requests`, "r");
const replies = fs.openSync(`${process.env.MAZEFUZZ_CONTROL}/replies`, "w");
const mostMemory = Number(process.env.MAZEFUZZ_PEAK) / (process.platform === "darwin" ? 1024 : 1);
const script = fs.realpathSync(process.argv[2]);
const commandLine = [process.argv[0], require("path").resolve(process.argv[2]), ...process.argv.slice(3)];
const isModule = script.endsWith(".mjs");
const exiting = Symbol("process.exit");
let served = 0, stdin = null, isUnwinding = false;

/** Returns a function that puts the object's own properties back, and tells whether it could. */
function remembered(object) {
  const keys = ownKeys(object), before = keys.map((key) => getOwnPropertyDescriptor(object, key));
  return () => {
    let isRestored = true;
    for (let index = 0; index < keys.length; index++) {
      const then = before[index], key = keys[index];
      const now = "value" in then ? null : getOwnPropertyDescriptor(object, key);
      // A getter may load something, and then put a value in its own place.
      if ("value" in then ? is(object[key], then.value) : now && now.get === then.get) continue;
      isRestored = Reflect.defineProperty(object, key, then) && isRestored;
    }
    const present = ownKeys(object);
    for (let index = 0; present.length > keys.length && index < present.length; index++) {
      if (!keys.includes(present[index])) isRestored = deleteProperty(object, present[index]) && isRestored;
    }
    return isRestored;
  };
}

function reply(...message) {
  writeSync(replies, Buffer.from(message));
  if (!readSync(requests, Buffer.alloc(1))) realExit(0);
}

function replyWith(ending, status) {
  reply((process.resourceUsage().maxRSS > mostMemory ? "m" : ending).charCodeAt(0), status & 255);
}

/** Runs the script's own handlers, which may still print or change the status. */
function finalStatus() {
  const handlers = process.listeners("exit");
  process.removeAllListeners("exit");
  for (const handler of handlers) handler(process.exitCode ?? 0);
  return Number(process.exitCode ?? 0);
}

/** The case counts as ended before any `finally` or `catch` runs. */
function exit(status) {
  if (!isUnwinding) {
    process.exitCode = status ?? process.exitCode;
    const final = finalStatus();
    isUnwinding = true;
    process.setUncaughtExceptionCaptureCallback(() => {});
    stdin?.destroy();
    replyWith("x", final);
  }
  throw exiting;
}

function startCase() {
  served++;
  stdin = null;
  isUnwinding = false;
  process.argv = [...commandLine];
  process.exitCode = undefined;
  process.setUncaughtExceptionCaptureCallback(null);
  for (const [event, listeners] of ownListeners) {
    process.removeAllListeners(event);
    for (const listener of listeners) process.on(event, listener);
  }
  for (const file of Object.keys(require.cache)) {
    if (!file.includes("/node_modules/")) delete require.cache[file];
  }
  if (!isModule) return Module._load(script, null, true);
  Module.syncBuiltinESMExports();
  return import(`${pathToFileURL(script)}?case=${served}`);
}

function endCase() {
  // Its own handlers of this event might start more work.
  if (process.listenerCount("beforeExit") > 1) return;
  const status = isUnwinding ? 0 : finalStatus();
  let isClean = served < CASES_PER_LIFE && !process.stdout.writableEnded;
  for (let index = 0; index < restorers.length; index++) isClean = restorers[index]() && isClean;
  replyWith(isClean ? "e" : "r", status);
  setImmediate(startCase);
}

process.exit = exit;
defineProperty(process, "stdin", {
  get: () => (stdin ??= fs.createReadStream(null, { fd: 0, autoClose: false })),
});
process.on("beforeExit", endCase);
const ownListeners = ["beforeExit", "uncaughtException", "unhandledRejection"].map((event) => [event, process.listeners(event)]);
const restorers = [
  globalThis, console, Math, JSON, getPrototypeOf(Int8Array).prototype,
  ...[Object, Array, String, Number, BigInt, Map, Set, Function].flatMap((type) => [type, type.prototype]),
].map(remembered);
reply("!".charCodeAt(0));
setImmediate(startCase);
