import { readFileSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { host } from "./host.js";

/** The package has the engine of sliding boards unpacked too, since unpacking would be a third of its start. */
async function load() {
  if (workerData === "sliding") return readFileSync(new URL("./sliding.wasm", import.meta.url));
  const [{ gunzipSync }, { unpack }] = await Promise.all([import("node:zlib"), import("./unpack.js")]);
  return unpack(gunzipSync(readFileSync(new URL("./puzzles.bin", import.meta.url))));
}

const receive = host(load(), workerData, null, (reply) => parentPort?.postMessage(reply));
parentPort?.on("message", receive);
