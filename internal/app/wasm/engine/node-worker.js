import { readFile } from "node:fs/promises";
import { parentPort } from "node:worker_threads";
import { gunzipSync } from "node:zlib";
import { host } from "./host.js";

const program = readFile(new URL("./engine.bin", import.meta.url)).then((packed) =>
  WebAssembly.compile(gunzipSync(packed)),
);
const receive = host(program, null, (reply) => parentPort?.postMessage(reply));
parentPort?.on("message", receive);
