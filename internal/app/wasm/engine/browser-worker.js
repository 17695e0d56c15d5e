import { host } from "./host.js";
import { Tables } from "./tables.js";

/** engine.bin is the WebAssembly, compressed twice with gzip. */
async function download() {
  const response = await fetch(new URL("./engine.bin", import.meta.url));
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  const unpacked = response.body
    ?.pipeThrough(new DecompressionStream("gzip"))
    .pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}

const receive = host(download(), new Tables(), (reply) => postMessage(reply));
addEventListener("message", (event) => receive(event.data));
