import { host } from "./host.js";
import { Tables } from "./tables.js";

/** A program is WebAssembly, compressed twice with gzip. The worker bears its name. */
async function download() {
  const response = await fetch(
    self.name === "puzzles" ? new URL("./puzzles.bin", import.meta.url) : new URL("./sliding.bin", import.meta.url),
  );
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  const unpacked = response.body
    ?.pipeThrough(new DecompressionStream("gzip"))
    .pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}

const receive = host(download(), new Tables(), (reply) => postMessage(reply));
addEventListener("message", (event) => receive(event.data));
