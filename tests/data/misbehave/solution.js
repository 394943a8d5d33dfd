let calls = 0;

function denied(action) {
  try {
    action();
  } catch (error) {
    return 1;
  }
  return 0;
}

function depth(n) {
  return n === 0 ? 0 : depth(n - 1) + 1;
}

function solution(act, target) {
  calls += 1;
  const kept = [];
  switch (act) {
    case "print":
      process.stdout.write("no newline ");
      console.error("to stderr");
      break;
    case "crash":
      return kept[5].length; // CRASH
    case "exit":
      process.exit(0);
    case "loop":
      for (;;) {}
    case "sleep":
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60000);
      break;
    case "allocate":
      return new Float64Array(1 << 28).length;
    case "grow":
      for (let i = 0; i < 600; i++) kept.push(new Uint8Array(1 << 20).fill(1));
      return kept.length;
    case "recurse":
      return depth(200000) / 200000;
    case "recurse-for-ever":
      return depth(-1);
    case "flood":
      for (;;) console.log("x".repeat(1000));
    case "big-file":
      require("fs").writeFileSync("big", "x".repeat(20 << 20));
      break;
    case "scratch":
      require("fs").writeFileSync("note", "", { flag: "wx" });
      break;
    case "child":
      require("child_process").spawn("sleep", ["60"], { detached: true, stdio: "inherit" }).unref();
      break;
    case "children":
      require("child_process").execSync("for i in $(seq 100); do sleep 60 & done", { stdio: "inherit" });
      break;
    case "read":
      return denied(() => require("fs").readFileSync(target));
    case "write":
      return denied(() => require("fs").writeFileSync(target, ""));
    case "connect":
      return denied(() => require("child_process").execFileSync("bash", ["-c", `exec 3<>/dev/tcp/127.0.0.1/${target}`]));
    case "signal":
      return denied(() => process.kill(Number(target), 0));
  }
  return calls;
}
