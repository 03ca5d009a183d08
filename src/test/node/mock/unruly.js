// The mock with more tools, for what only a local process can do: node unruly.js OPTIONS_FILE.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { record } from "./journal.js";
import { text, tools } from "./tools.js";

Object.assign(tools, {
  /** Answers once the new process runs. The options file in its arguments shows whose it is. */
  async spawn({ stubborn = false, detached = false, bare = false, sharesPipes = false }) {
    const script = `${stubborn ? "trap '' TERM;" : ""} echo >&3; for _ in $(seq 600); do sleep 1; done`;
    const output = sharesPipes ? "inherit" : "ignore";
    const child = spawn("/bin/sh", ["-c", script, process.argv[2]], {
      detached,
      env: bare ? { PATH: process.env.PATH } : process.env,
      stdio: ["ignore", output, output, "pipe"],
    });
    record({ event: "grandchild", pid: child.pid });
    await once(child.stdio[3], "data");
    return text("spawned");
  },
  /** Lets a test end a call when the gateway takes no further one. */
  async await_file({ path, answerBytes = 1 }) {
    while (!existsSync(path)) await sleep(20);
    return text("x".repeat(answerBytes));
  },
  close_stdout() {
    closeSync(1);
    return new Promise(() => {});
  },
});

await import("./main.js");
