import { readFile } from "node:fs/promises";
import { parentPort, workerData } from "node:worker_threads";
import { gunzipSync } from "node:zlib";
import { host } from "./host.js";

// A program is WebAssembly, compressed twice with gzip.
const program = readFile(new URL(`./${workerData}.bin`, import.meta.url)).then((packed) =>
  WebAssembly.compile(gunzipSync(gunzipSync(packed))),
);
const receive = host(program, null, (reply) => parentPort?.postMessage(reply));
parentPort?.on("message", receive);
