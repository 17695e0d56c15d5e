import { readFile } from "node:fs/promises";
import { parentPort } from "node:worker_threads";
import { gunzipSync } from "node:zlib";
import { host } from "./host.js";

// engine.bin is the WebAssembly, compressed twice with gzip.
const program = readFile(new URL("./engine.bin", import.meta.url)).then((packed) =>
  WebAssembly.compile(gunzipSync(gunzipSync(packed))),
);
const receive = host(program, null, (reply) => parentPort?.postMessage(reply));
parentPort?.on("message", receive);
