// Opens a page in headless Chromium, follows steps, and prints what each `read` step saw as JSON.
//
//   node browser.mjs PAGE STEPS
//
// STEPS is a JSON array of {"key": "End", "ctrl": true}, {"click": SELECTOR}, {"read": EXPRESSION},
// {"size": [WIDTH, HEIGHT]}, {"scheme": "dark"} and {"screenshot": FILE}.
// A script error, a breach of the page's policy, a dialog or a request for anything else fails the run.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const PATIENCE_MS = 180_000;
const FLAGS = [
  "--headless",
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--remote-debugging-pipe",
  ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
];

const address = pathToFileURL(process.argv[2]).href;
const profile = mkdtempSync(join(tmpdir(), "verdikt-browser-"));
const browser = spawn("chromium", [...FLAGS, `--user-data-dir=${profile}`, "about:blank"], {
  stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
  timeout: PATIENCE_MS,
});
const closed = once(browser, "exit");
const waiting = new Map();
const faults = [];
let sessionId;
let lastId = 0;
let unread = "";

// A browser that has ended is told of below.
browser.stdio[3].on("error", () => {});
browser.stdio[4].setEncoding("utf8").on("data", (chunk) => {
  const messages = (unread + chunk).split("\0");
  unread = messages.pop();
  messages.map((message) => JSON.parse(message)).forEach(receive);
});

function receive({ id, method, params, result, error }) {
  const isFault =
    method === "Runtime.exceptionThrown" ||
    method === "Page.javascriptDialogOpening" ||
    (method === "Log.entryAdded" && params.entry.level === "error") ||
    (method === "Network.requestWillBeSent" && params.request.url !== address);
  if (isFault || error) {
    faults.push(JSON.stringify(error ?? params));
  }
  if (method === "Page.javascriptDialogOpening") {
    send("Page.handleJavaScriptDialog", { accept: false });
  }
  waiting.get(id ?? method)?.(result);
}

function arrival(key) {
  return new Promise((resolve) => waiting.set(key, resolve));
}

function send(method, params = {}) {
  lastId += 1;
  browser.stdio[3].write(`${JSON.stringify({ id: lastId, sessionId, method, params })}\0`);
  return arrival(lastId);
}

async function read(expression) {
  const reply = await send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
  if (reply.exceptionDetails) {
    throw new Error(`${expression}: ${reply.result.description}\n${faults.join("\n")}`);
  }
  return reply.result.value ?? null;
}

function resize([width, height]) {
  return send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: false });
}

async function press({ key, ctrl }) {
  const event = { key, modifiers: ctrl ? 2 : 0, windowsVirtualKeyCode: { Tab: 9, Enter: 13 }[key] };
  await send("Input.dispatchKeyEvent", { ...event, type: "keyDown", text: key === "Enter" ? "\r" : "" });
  await send("Input.dispatchKeyEvent", { ...event, type: "keyUp" });
}

async function click(selector) {
  const { x, y } = await read(`{
    const node = document.querySelector(${JSON.stringify(selector)});
    node.scrollIntoView({ block: "nearest" });
    const box = node.getBoundingClientRect();
    ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
  }`);
  for (const type of ["mousePressed", "mouseReleased"]) {
    await send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1 });
  }
}

async function follow(step, seen) {
  if (step.key) {
    await press(step);
  } else if (step.click) {
    await click(step.click);
  } else if (step.size) {
    await resize(step.size);
  } else if (step.scheme) {
    await send("Emulation.setEmulatedMedia", {
      features: [{ name: "prefers-color-scheme", value: step.scheme }],
    });
  } else if (step.screenshot) {
    writeFileSync(step.screenshot, (await send("Page.captureScreenshot")).data, "base64");
  } else {
    seen.push(await read(step.read));
  }
  await read("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))");
}

async function visit() {
  const { targetId } = await send("Target.createTarget", { url: "about:blank" });
  ({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
  for (const domain of ["Page", "Runtime", "Log", "Network"]) {
    await send(`${domain}.enable`);
  }
  await send("Emulation.setFocusEmulationEnabled", { enabled: true });
  await resize([1440, 900]);
  await Promise.all([arrival("Page.loadEventFired"), send("Page.navigate", { url: address })]);
  const seen = [];
  for (const step of JSON.parse(process.argv[3])) {
    await follow(step, seen);
  }
  return seen;
}

try {
  const seen = await Promise.race([visit(), closed.then(() => null)]);
  if (!seen || faults.length > 0) {
    throw new Error(faults.join("\n") || "Chromium ended early");
  }
  console.log(JSON.stringify(seen));
} finally {
  // Asked rather than killed, so that its children stop writing to the profile before it ends.
  sessionId = undefined;
  send("Browser.close");
  await closed;
  await rm(profile, { recursive: true, force: true, maxRetries: 10 });
}
