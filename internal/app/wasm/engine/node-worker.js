import { readFile } from "node:fs/promises";
import { parentPort, workerData } from "node:worker_threads";
import { gunzipSync } from "node:zlib";
import { host } from "./host.js";

const packed = readFile(new URL("./engine.bin", import.meta.url)).then((file) => gunzipSync(file));
const receive = host(packed, workerData, null, (reply) => parentPort?.postMessage(reply));
parentPort?.on("message", receive);
