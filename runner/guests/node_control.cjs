// A Node.js server's side of the protocol in runner/process/warm_server.py.
"use strict";
const { closeSync, ftruncateSync, openSync, readSync, writeSync } = require("fs");

const QUEUE_BYTES = 1 << 16, QUEUE_NANOSECONDS = 4000000n;
const READY = "!", RUN_WITH_QUEUE = "+".charCodeAt(0);
const REACHED_END = "e", NEEDS_RESTART = "r", OVER_MEMORY = "m", MUST_UNWIND = "x";
const realExit = process.exit, clock = process.hrtime.bigint;
const memoryLimit = Number(process.env.MAZEFUZZ_PEAK) / (process.platform === "darwin" ? 1024 : 1);

/** The connection to the supervisor. */
class Control {
  constructor(folder) {
    this.inputPath = `${folder}/input.txt`;
    this.requests = openSync(`${folder}/requests`, "r");
    this.replies = openSync(`${folder}/replies`, "w");
    this.queueFile = openSync(`${folder}/queue`, "r");
    this.inputFile = openSync(this.inputPath, "r+");
    this.queue = Buffer.alloc(QUEUE_BYTES);
  }

  /** Replies, and waits for the next request. */
  reply(message) {
    writeSync(this.replies, message, null, "latin1");
    if (!readSync(this.requests, this.queue, 0, 1, null)) realExit(0);
    if (this.queue[0] === RUN_WITH_QUEUE) readSync(this.queueFile, this.queue, 0, QUEUE_BYTES, 0);
    else this.queue[0] = 0;
    this.next = 0;
    this.requestTime = this.caseTime = clock();
  }

  endCase(ending, status) {
    const now = clock();
    const hasPassed = ending === REACHED_END && !status;
    if (!hasPassed || !this.queue[this.next] || now - this.requestTime > QUEUE_NANOSECONDS) {
      return this.reply(ending + String.fromCharCode(status & 255));
    }
    const mark = `\0mazefuzz:${ending}${now - this.caseTime}\0`;
    const length = this.queue.indexOf(0, this.next) - this.next;
    writeSync(1, mark);
    writeSync(2, mark);
    writeSync(this.inputFile, this.queue, this.next, length, 0);
    ftruncateSync(this.inputFile, length);
    this.next += length + 1;
    this.caseTime = now;
  }

  /** Ends the case, and asks for a restart if memory is running short. */
  endWith(ending, status) {
    const peak = process.resourceUsage().maxRSS;
    // What earlier cases have left in memory must not take a later one over the limit.
    const isHalfFull = ending === REACHED_END && peak > memoryLimit / 2;
    if (peak > memoryLimit) this.endCase(OVER_MEMORY, status);
    else this.endCase(isHalfFull ? NEEDS_RESTART : ending, status);
  }

  /** Node.js cannot seek, but a new file gets the lowest number that is free. */
  rewindInput() {
    const spare = openSync(this.inputPath, "r");
    if (spare === 0) return;
    closeSync(0);
    openSync(this.inputPath, "r");
    closeSync(spare);
  }
}

module.exports = { Control, READY, REACHED_END, NEEDS_RESTART, MUST_UNWIND };
