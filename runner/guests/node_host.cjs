// A warm Node.js: runs a script again and again, each time with fresh modules, globals and standard input.
// A case ends when the event loop is empty, as a process would.
// runner/process/warm_server.py describes the protocol.
"use strict";
const fs = require("fs");
const path = require("path");
const { inspect } = require("util");
const { Control, READY, REACHED_END, NEEDS_RESTART, MUST_UNWIND } = require("./node_control.cjs");
const runnerOf = require("./node_loader.cjs");

const CASES_PER_SERVER = 50000;
const UNSETTLED_AWAIT = 13; // Node.js exits with this status if a top-level await never ends.
const { readSync, writeSync } = fs;
const { defineProperty, getOwnPropertyDescriptor, getPrototypeOf, is } = Object;
const { ownKeys, deleteProperty } = Reflect;

/** Returns a function that puts the object's own properties back, and tells whether it could. */
function restorerOf(object) {
  // From Node.js 22 on, reading a lazy global loads its module, which may add a key that cannot be deleted.
  Object.getOwnPropertyDescriptors(object);
  const keys = ownKeys(object), before = keys.map((key) => getOwnPropertyDescriptor(object, key));
  return () => {
    let isRestored = true;
    for (let index = 0; index < keys.length; index++) {
      const original = before[index], key = keys[index];
      // A getter is compared and not called, since it may load something and then replace itself with a value.
      const now = "value" in original ? null : getOwnPropertyDescriptor(object, key);
      const isUnchanged = "value" in original ? is(object[key], original.value) : now && now.get === original.get;
      if (!isUnchanged) isRestored = Reflect.defineProperty(object, key, original) && isRestored;
    }
    const present = ownKeys(object);
    for (let index = 0; present.length > keys.length && index < present.length; index++) {
      if (!keys.includes(present[index])) isRestored = deleteProperty(object, present[index]) && isRestored;
    }
    return isRestored;
  };
}

const control = new Control(process.env.MAZEFUZZ_CONTROL);
const commandLine = [process.argv[0], path.resolve(process.argv[2]), ...process.argv.slice(3)];
const runScript = runnerOf(process.argv[2]);
const exiting = Symbol("process.exit");
let served = 0, stdin = null, isUnwinding = false, isAwaiting = false;

/** Runs the script's own handlers, which may still print, change the status, or exit. */
function finalStatus() {
  const handlers = process.listeners("exit");
  process.removeAllListeners("exit");
  for (const handler of handlers) handler(process.exitCode ?? 0);
  return Number(process.exitCode ?? 0);
}

/** The case counts as ended before any `finally` or `catch` runs. */
function endEarly(status) {
  if (isUnwinding) return;
  process.exitCode = status ?? process.exitCode;
  const final = finalStatus();
  isUnwinding = true;
  stdin?.destroy();
  control.endWith(MUST_UNWIND, final);
}

function exit(status) {
  endEarly(status);
  throw exiting;
}

function onUncaught(error) {
  if (isUnwinding || process.listenerCount("uncaughtException") > 1) return;
  writeSync(2, `${inspect(error)}\n`);
  endEarly(1);
}

/** Makes the stream that Node.js would for a file, but its reads do not go through the thread pool. */
function openStdin() {
  const readAtOnce = (file, buffer, offset, length, position, done) =>
    setImmediate(done, null, readSync(file, buffer, offset, length, position), buffer);
  return fs.createReadStream(null, { fd: 0, autoClose: false, fs: { read: readAtOnce, close: fs.close } });
}

function startCase() {
  served++;
  stdin = null;
  isUnwinding = false;
  control.rewindInput();
  process.argv = [...commandLine];
  process.exitCode = undefined;
  const evaluation = runScript();
  isAwaiting = Boolean(evaluation);
  evaluation?.then(() => (isAwaiting = false));
}

function endCase() {
  // The script's own handlers of this event might start more work, so the process is left to end by itself.
  if (process.listenerCount("beforeExit") > 1 && !isUnwinding) return;
  if (isAwaiting) process.exitCode ??= UNSETTLED_AWAIT;
  setImmediate(startCase);
  const status = isUnwinding ? 0 : finalStatus();
  let isClean = served < CASES_PER_SERVER && !process.stdout.writableEnded;
  for (let index = 0; index < restorers.length; index++) isClean = restorers[index]() && isClean;
  for (const event of process.eventNames()) {
    for (const listener of process.listeners(event)) {
      if (!ownListeners.has(listener)) process.off(event, listener);
    }
  }
  control.endWith(isClean ? REACHED_END : NEEDS_RESTART, status);
}

// Earlier cases may have filled a pipe.
for (const stream of [process.stdout, process.stderr]) stream._handle.setBlocking(true);
process.exit = exit;
defineProperty(process, "stdin", { get: () => (stdin ??= openStdin()) });
process.on("beforeExit", endCase).on("uncaughtException", onUncaught);
const ownListeners = new Set(process.eventNames().flatMap((event) => process.listeners(event)));
const restorers = [
  globalThis, console, Math, JSON, getPrototypeOf(Int8Array).prototype,
  ...[Object, Array, String, Number, BigInt, Map, Set, Function].flatMap((type) => [type, type.prototype]),
].map(restorerOf);
control.reply(READY);
setImmediate(startCase);
