import { Worker } from "node:worker_threads";
import { engines } from "./client.js";

export const engineFor = engines((kind, receive) =>
  // Some of the parent's options, such as --input-type, would keep a worker from starting.
  new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [], workerData: kind })
    .on("message", receive)
    .on("error", (error) => receive({ failure: String(error) }))
    .on("exit", (code) => receive({ failure: `its worker exited with status ${code}` })),
);
