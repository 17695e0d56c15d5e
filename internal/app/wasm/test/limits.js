// Measures how late the package's calls return after their time limits, each in a new process, and how long
// they stall the caller. Run it with node in a project that has installed the package.

import { execFileSync } from "node:child_process";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { check, scramble, solve } from "taquin";

const [board, limit, warm] = process.argv.slice(2);
if (board) {
  if (warm) await check({ board });
  const stalls = monitorEventLoopDelay({ resolution: 1 });
  stalls.enable();
  const began = performance.now();
  await solve({ board, optimal: true, time: Number(limit) });
  console.log(JSON.stringify([performance.now() - began - 1000 * limit, stalls.max / 1e6].map(Math.round)));
} else {
  for (const size of ["3x3", "4x4", "5x5", "6x6", "10x10", "50x50"]) {
    const [{ board }] = (await scramble({ size, seed: 1 })).boards;
    const run = (...args) => execFileSync(process.execPath, [process.argv[1], board, ...args], { encoding: "utf8" });
    for (const [state, ...args] of [
      ["loaded", "0.01", "warm"],
      ["loaded", "0.1", "warm"],
      ["loaded", "1", "warm"],
      ["first call", "0.1"],
      ["first call", "0.5"],
    ]) {
      const [late, stall] = JSON.parse(run(...args));
      console.log(`${size}, ${state}, ${args[0]} s: ${late} ms late; the caller stalled for at most ${stall} ms`);
    }
  }
}
