/** Standard streams as the judges give them, loaded before any solution. */
"use strict";

const fs = require("fs");
const { format } = require("util");

// Setting up `process.stdout` takes a quarter of Node's start, so plain lines do without it.
const { log, group } = console;
let isPlain = true;
console.log = (...values) => (isPlain ? fs.writeFileSync(1, `${format(...values)}\n`) : log(...values));
console.group = (...labels) => {
  isPlain = false;
  group(...labels);
};

// Node writes to a full pipe later, so `process.exit()` would cut the output short.
for (const name of ["stdout", "stderr"]) {
  const descriptor = Object.getOwnPropertyDescriptor(process, name);
  Object.defineProperty(process, name, {
    ...descriptor,
    get() {
      isPlain = false;
      const stream = descriptor.get.call(process);
      stream._handle?.setBlocking?.(true);
      Object.defineProperty(process, name, descriptor);
      return stream;
    },
  });
}

// The relative spellings work on judges that run programs in the root folder.
const STANDARD_INPUT = ["/dev/stdin", "dev/stdin", "./dev/stdin"];
const { readFileSync } = fs;

fs.readFileSync = /** @type {typeof readFileSync} */ (
  (path, options) => readFileSync(STANDARD_INPUT.includes(path) ? 0 : path, options)
);

// Start-up is over. The variable goes, since threads and children of the program load this file too.
if (process.env.VERDIKT_ANNOUNCE_START) {
  delete process.env.VERDIKT_ANNOUNCE_START;
  const [goAhead, ready] = [3, 4];
  fs.writeSync(ready, "R");
  fs.readSync(goAhead, Buffer.alloc(1));
  fs.closeSync(ready);
  fs.closeSync(goAhead);
}
